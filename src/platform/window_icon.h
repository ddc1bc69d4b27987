#pragma once

struct SDL_Window;

/* Without the icon's file, the window keeps the desktop's usual one. */
void window_icon_set(struct SDL_Window *handle);
