#include "platform/window_icon.h"

#include <SDL.h>
#include <png.h>

#include "platform/folders.h"

void window_icon_set(SDL_Window *handle) {
    file_path folder, path;
    png_image image = {.version = PNG_IMAGE_VERSION};
    if (!folder_of_game(&folder, NULL) || !path_format(&path, NULL, "%s/karst.png", folder.text) ||
        !png_image_begin_read_from_file(&image, path.text))
        return;
    image.format = PNG_FORMAT_RGBA;
    SDL_Surface *icon = SDL_CreateRGBSurfaceWithFormat(0, (int)image.width, (int)image.height, 32,
                                                       SDL_PIXELFORMAT_RGBA32);
    if (icon && png_image_finish_read(&image, NULL, icon->pixels, icon->pitch, NULL))
        SDL_SetWindowIcon(handle, icon);
    SDL_FreeSurface(icon);
    png_image_free(&image);
}
