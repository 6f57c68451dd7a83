"""The stream overlay. Nothing here touches a socket or a thread until `start_overlay` is called."""
