/* Each of these pushes a screen. */
#pragma once

#include "app/shell.h"
#include "app/world_list.h"
#include "karst/store.h"

/* With no world open. */
void title_open(shell *app);
void menu_create_open(shell *app);
/* These four borrow the list, and read it again after a change. */
void menu_rename_open(shell *app, world_list *list, size_t index);
void menu_delete_open(shell *app, world_list *list, size_t index);
void menu_duplicate_open(shell *app, world_list *list, size_t index);
void menu_repair_open(shell *app, world_list *list, size_t index, const karst_error *fault);
/* It also makes the copy the world that Continue opens. */
void menu_repaired_open(shell *app, const file_path *copy, const karst_audit *audit);

/* With a world open. */
void menu_pause_open(shell *app);
void inventory_open(shell *app);
void menu_rescue_open(shell *app);
/* At every turn of the loop: opens that when saving begins to fail, and warns until it works. */
void menu_rescue_follow(shell *app);

void menu_settings_open(shell *app);
/* Waits for the key, or the gamepad's button, that is to do the action. */
void menu_binding_open(shell *app, action act, bool on_pad);
