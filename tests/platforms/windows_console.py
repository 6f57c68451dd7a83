"""windows_console.py CODE_PAGE FILE COMMAND...: runs the command in this console, and saves what the screen shows."""

import ctypes
import msvcrt
import os
import subprocess
import sys
from ctypes import wintypes
from pathlib import Path

CELLS = 20_000
code_page, file, *command = sys.argv[1:]
kernel = ctypes.windll.kernel32
console = os.open("CONOUT$", os.O_RDWR)
assert kernel.SetConsoleOutputCP(int(code_page))
subprocess.run(command, stdout=console, stderr=console, check=True)
screen, count = ctypes.create_unicode_buffer(CELLS), wintypes.DWORD()
handle = wintypes.HANDLE(msvcrt.get_osfhandle(console))
assert kernel.ReadConsoleOutputCharacterW(handle, screen, CELLS, 0, ctypes.byref(count))
Path(file).write_text(screen[: count.value], encoding="utf-8")
