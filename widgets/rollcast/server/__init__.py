"""The overlay, buttons, phones and chats. Nothing here opens a socket or starts a thread until it is asked to."""
