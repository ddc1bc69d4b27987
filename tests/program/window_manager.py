"""What a desktop does and xdotool cannot: closing a window, and setting the display's scale."""

import ctypes
from ctypes import c_char_p, c_int, c_long, c_ulong, c_void_p

CLIENT_MESSAGE, RESOURCE_MANAGER, STRING = 33, 23, 31


class ClientMessage(ctypes.Structure):
    """XClientMessageEvent, padded to the size of an XEvent."""

    _fields_ = [("type", c_int), ("serial", c_ulong), ("send_event", c_int), ("display", c_void_p),
                ("window", c_ulong), ("message_type", c_ulong), ("format", c_int),
                ("data", c_long * 24)]


def connect(display_name: str) -> tuple[ctypes.CDLL, c_void_p]:
    xlib = ctypes.CDLL("libX11.so.6")
    xlib.XOpenDisplay.restype = c_void_p
    display = c_void_p(xlib.XOpenDisplay(c_char_p(display_name.encode())))
    assert display, f"cannot open the display {display_name}"
    return xlib, display


def set_scale(display_name: str, scale: float) -> None:
    xlib, display = connect(display_name)
    resources = f"Xft.dpi:\t{round(96 * scale)}\n".encode()
    xlib.XChangeProperty(display, c_ulong(xlib.XDefaultRootWindow(display)),
                         c_ulong(RESOURCE_MANAGER), c_ulong(STRING), 8, 0, resources,
                         len(resources))
    xlib.XCloseDisplay(display)


def ask_to_close(display_name: str, window: int) -> None:
    xlib, display = connect(display_name)
    event = ClientMessage(type=CLIENT_MESSAGE, window=window, format=32,
                          message_type=xlib.XInternAtom(display, b"WM_PROTOCOLS", 0))
    event.data[0] = xlib.XInternAtom(display, b"WM_DELETE_WINDOW", 0)
    xlib.XSendEvent(display, c_ulong(window), 0, c_long(0), ctypes.byref(event))
    xlib.XCloseDisplay(display)
