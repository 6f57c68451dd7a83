"""A static JupyterLite site, in which learners have nothing to install."""
