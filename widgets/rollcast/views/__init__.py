"""What the front end is given to draw. The audience's view lists what may be shown; the GM's shows everything."""
