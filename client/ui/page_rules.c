#include <stdio.h>

#include "client/ui/pages.h"

enum { LABEL_COLUMNS = 24, VALUE_COLUMNS = 18 };

static const Page PAGE;

const char *rule_text(const RoomSettings *settings, const Setting *setting, char text[TITLE_SIZE]) {
    int32_t value = settings_get(settings, setting);
    if (setting->offset == offsetof(RoomSettings, rules.set)) return RULE_SETS[value].name;
    if (setting->low == 0 && setting->high == 1) return value ? "yes" : "no";
    if (setting->offset == offsetof(RoomSettings, rules.gravity)) {
        snprintf(text, TITLE_SIZE, "%.3g rows/s", (double)value * TICKS_PER_SECOND / ROW_UNITS);
        return text;
    }
    snprintf(text, TITLE_SIZE, "%d", value);
    return value == 0 && setting->low == 0 ? "none" : text;
}

static bool can_edit(const Ui *ui) {
    const RoomInfo *room = &online_state(ui)->room;
    return room->your_seat != NO_SEAT && room->your_seat == room->owner_seat &&
           room->phase == ROOM_WAITING;
}

static const RoomSettings *shown(const Ui *ui) {
    return can_edit(ui) ? &ui->online.draft : &online_state(ui)->settings;
}

/* The handicaps come last, one for each seat. */
static int shown_count(const Ui *ui) {
    return SETTING_COUNT - MAX_SEATS + shown(ui)->seats;
}

static bool is_changed(const Ui *ui, const Setting *setting) {
    return settings_get(shown(ui), setting) != settings_get(&online_state(ui)->settings, setting);
}

static const char *who_edits(const Ui *ui) {
    if (can_edit(ui)) return "After a change, everyone must say again that they are ready.";
    return online_state(ui)->room.kind == ROOM_QUICK
               ? "A quick match's rules are fixed."
               : "The room's owner can change these between sets.";
}

static void draw(Ui *ui, Grid *grid) {
    Rect body = draw_frame(ui, grid, "Rules of this room",
                           can_edit(ui) ? HINTS({"↑↓", "move"}, {"←→", "change"},
                                                {"Enter", "apply"}, {"Esc", "cancel"})
                                        : HINTS({"↑↓", "move"}, {"Esc", "back"}));
    grid_text(grid, rect_row(body, -1), ALIGN_LEFT, PLAIN(INK_FAINT), who_edits(ui));
    body.height -= 2;
    List list = draw_list(grid, body, *ui_cursor(ui), shown_count(ui));
    for (int i = list.first; i < list.end; i++) {
        const Setting *setting = &SETTINGS[i];
        bool selected = i == *ui_cursor(ui);
        char text[TITLE_SIZE];
        Rect row = draw_list_item(grid, &list, i);
        grid_text(grid, take_column(&row, LABEL_COLUMNS), ALIGN_LEFT,
                  selected ? BOLD(INK_BRIGHT) : PLAIN(INK_TEXT), setting->label);
        draw_choice(grid, take_column(&row, VALUE_COLUMNS), PLAIN(INK_ACCENT),
                    rule_text(shown(ui), setting, text), selected && can_edit(ui));
        if (is_changed(ui, setting))
            grid_print(grid, row, ALIGN_LEFT, PLAIN(INK_WARNING), "was %s",
                       rule_text(&online_state(ui)->settings, setting, text));
    }
}

static void apply(Ui *ui) {
    SettingList list = {0};
    for (const Setting *setting = SETTINGS; setting < SETTINGS + SETTING_COUNT; setting++) {
        if (!is_changed(ui, setting)) continue;
        NamedValue *named = &list.values[list.count++];
        TEXT_COPY(named->name, setting->name);
        named->value = settings_get(shown(ui), setting);
    }
    if (list.count > 0) online_request(ui, MESSAGE_CONFIGURE, &list);
    ui_close(ui, &PAGE);
}

static bool take_key(Ui *ui, const Key *key) {
    const Setting *setting = &SETTINGS[*ui_cursor(ui)];
    if (key->chord.code == KEY_RETURN) {
        apply(ui);
    } else if (sideways(key) && can_edit(ui)) {
        int32_t value = settings_get(shown(ui), setting) + sideways(key) * setting->step;
        settings_set(&ui->online.draft, setting->name,
                     clamp_int(value, setting->low, setting->high), NULL);
    } else {
        return list_key(ui_cursor(ui), shown_count(ui), key);
    }
    return true;
}

/* So that a player who becomes the owner starts from the rules in force. */
static void update(Ui *ui) {
    if (!can_edit(ui)) ui->online.draft = online_state(ui)->settings;
}

static const Page PAGE = {draw, take_key, update};

void rules_open(Ui *ui) {
    ui_push(ui, &PAGE);
    ui->online.draft = online_state(ui)->settings;
}
