"""What a file manager does when the user drops a file on a window, which xdotool cannot."""

import ctypes
import time
from ctypes import c_char_p, c_int, c_long, c_ulong, c_void_p
from pathlib import Path

from program import PATIENCE
from window_manager import CLIENT_MESSAGE, ClientMessage

SELECTION_REQUEST, SELECTION_NOTIFY = 30, 31
XDND_VERSION = 5


class SelectionEvent(ctypes.Structure):
    """The fields that every XEvent starts with, and then the windows and atoms of a selection."""

    _fields_ = [("type", c_int), ("serial", c_ulong), ("send_event", c_int), ("display", c_void_p),
                ("ids", c_ulong * 24)]


def drop_file(display_name: str, window: int, path: Path) -> None:
    xlib = ctypes.CDLL("libX11.so.6")
    xlib.XOpenDisplay.restype = c_void_p
    display = c_void_p(xlib.XOpenDisplay(c_char_p(display_name.encode())))
    assert display, f"cannot open the display {display_name}"

    def atom(name: str) -> int:
        return int(xlib.XInternAtom(display, name.encode(), 0))

    def send(event: ctypes.Structure) -> None:
        xlib.XSendEvent(display, c_ulong(window), 0, c_long(0), ctypes.byref(event))

    source = xlib.XCreateSimpleWindow(display, c_ulong(xlib.XDefaultRootWindow(display)),
                                      0, 0, 1, 1, 0, c_ulong(0), c_ulong(0))
    xlib.XSetSelectionOwner(display, c_ulong(atom("XdndSelection")), c_ulong(source), c_ulong(0))
    for name, data in (("XdndEnter", (source, XDND_VERSION << 24, atom("text/uri-list"))),
                       ("XdndDrop", (source,))):
        send(ClientMessage(type=CLIENT_MESSAGE, window=window, format=32, message_type=atom(name),
                           data=data))

    request, deadline = SelectionEvent(), time.monotonic() + PATIENCE
    while not xlib.XCheckTypedEvent(display, SELECTION_REQUEST, ctypes.byref(request)):
        assert time.monotonic() < deadline, "the window did not ask for the file"
        time.sleep(0.01)
    requestor, _, target, destination = request.ids[1:5]
    uris = f"{path.as_uri()}\r\n".encode()
    xlib.XChangeProperty(display, c_ulong(requestor), c_ulong(destination), c_ulong(target), 8, 0,
                         uris, len(uris))
    send(SelectionEvent(type=SELECTION_NOTIFY, ids=tuple(request.ids[1:6])))

    # The window ends by telling the source, which must still be there.
    while not xlib.XCheckTypedEvent(display, CLIENT_MESSAGE, ctypes.byref(request)):
        assert time.monotonic() < deadline, "the window did not take the file"
        time.sleep(0.01)
    xlib.XCloseDisplay(display)
