"""A pytest plugin that makes up for what Wine lacks."""

import socket

import websocket

from support import evening

# Starting Python takes many times as long as on Windows.
evening.PATIENCE = 120
# Wine 8 refuses the options that tune keep-alive, which the tests' own client would set.
websocket.DEFAULT_SOCKET_OPTION[:] = [(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)]
