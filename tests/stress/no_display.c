#include "stress/display.h"

display *display_create(const karst_blocks *blocks) {
    (void)blocks;
    return NULL;
}

void display_destroy(display *self) {
    (void)self;
}

void display_take(display *self, const karst_view_event *event) {
    (void)self, (void)event;
}

void display_draw(display *self, display_scene scene, double seconds) {
    (void)self, (void)scene, (void)seconds;
}

void display_take_fresh(display *self, const karst_view_event *event) {
    (void)self, (void)event;
}

int display_compare(display *self, display_scene scene) {
    (void)self, (void)scene;
    return 0;
}
