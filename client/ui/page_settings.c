#include "client/ui/pages.h"

enum { LABEL_COLUMNS = 20 };

static const Preference *chosen(Ui *ui) {
    return &PREFERENCES[*ui_cursor(ui)];
}

static bool is_adjustable(const Preference *which) {
    return which->kind == AS_NUMBER || which->kind == AS_CHOICE;
}

static void draw_preference(Ui *ui, Grid *grid, Rect row, const Preference *which) {
    bool selected = which == chosen(ui);
    char value[PREFERENCE_TEXT_SIZE];
    preference_format(&ui->preferences, which, value);

    grid_text(grid, take_column(&row, LABEL_COLUMNS), ALIGN_LEFT,
              selected ? BOLD(INK_BRIGHT) : PLAIN(INK_TEXT), which->label);
    if (selected && ui->is_binding) {
        draw_choice(grid, row, BOLD(INK_WARNING), "press a key…", false);
        return;
    }
    draw_choice(grid, row, PLAIN(value[0] ? INK_ACCENT : INK_FAINT), value[0] ? value : "(none)",
                selected && is_adjustable(which));
}

static void draw_sample(Grid *grid, Rect area) {
    Field field;
    Figures figures;
    field_parse(&field, "RG#.../RGP.../BYY...", NULL);
    figures_of_field(&field, POSE_RESTING, &figures);
    area.x += area.width - 3 * SCALE_MEDIUM.width;
    area.height = 3 * SCALE_MEDIUM.height;
    draw_figures(grid, area, SCALE_MEDIUM, &figures);
}

static const char *keyboard_mode(const Ui *ui) {
    if (ui_uses_releases(ui)) return "Keyboard: held keys (kitty keyboard protocol)";
    return ui->has_releases ? "Keyboard: presses only (held keys are off)"
                            : "Keyboard: presses only (this terminal reports no releases)";
}

static void draw(Ui *ui, Grid *grid) {
    enum { SAMPLE_COLUMNS = 14 };
    const Preference *which = chosen(ui);
    bool is_keys = which->kind == AS_KEYS;
    const Hint *hints =
        HINTS({"↑↓", "move"}, {"←→", is_adjustable(which) ? "change" : NULL},
              {"Enter", is_keys                ? "add a key"
                        : is_adjustable(which) ? NULL
                                               : "edit"},
              {"Bksp", is_keys ? "remove one" : NULL}, {"R", "reset"}, {"Esc", "back"});
    Rect body = draw_frame(ui, grid, "Settings", ui->is_binding ? HINTS({"Esc", "cancel"}) : hints);
    grid_text(grid, body, ALIGN_LEFT, PLAIN(INK_GOOD), keyboard_mode(ui));
    int complaint_rows = grid_wrap(grid, rect_inset(body, 0, 1, 0, 0), ALIGN_LEFT,
                                   PLAIN(INK_WARNING), ui->complaint.text);
    grid_text(grid, rect_row(body, -1), ALIGN_LEFT, PLAIN(INK_FAINT), which->help);

    body = rect_inset(body, 0, 2 + complaint_rows, 0, 2);
    draw_sample(grid, body);
    body.width -= SAMPLE_COLUMNS;
    List shown = draw_list(grid, body, *ui_cursor(ui), PREFERENCE_COUNT);
    for (int i = shown.first; i < shown.end; i++)
        draw_preference(ui, grid, draw_list_item(grid, &shown, i), &PREFERENCES[i]);
}

static void set_from_text(Ui *ui, const char *text) {
    Preferences changed = ui->preferences;
    Problem problem;
    if (preference_parse(&changed, chosen(ui), text, &problem)) {
        ui_change_preferences(ui, &changed);
    } else {
        ui_note(ui, INK_WARNING, "%s", problem.text);
    }
}

static void bind_key(Ui *ui, const Key *key) {
    Preferences changed = ui->preferences;
    Problem problem;
    ui->is_binding = false;
    if (key->chord.code == KEY_ESCAPE || key->kind == INPUT_PASTE) return;
    if (preferences_bind(&changed, preference_command(chosen(ui)), key->chord, &problem)) {
        ui_change_preferences(ui, &changed);
    } else {
        ui_note(ui, INK_WARNING, "%s", problem.text);
    }
}

static bool take_key(Ui *ui, const Key *key) {
    const Preference *which = chosen(ui);
    Preferences changed = ui->preferences;
    uint32_t code = key->chord.code;
    char text[PREFERENCE_TEXT_SIZE];
    if (ui->is_binding) {
        bind_key(ui, key);
    } else if (is_adjustable(which) && (sideways(key) || code == KEY_RETURN)) {
        preference_step(&changed, which, code == KEY_RETURN ? 1 : sideways(key));
        ui_change_preferences(ui, &changed);
    } else if (which->kind == AS_KEYS && (code == KEY_RUBOUT || code == KEY_DELETE)) {
        Binding *binding = &changed.bindings[preference_command(which)];
        binding->count = max_int(binding->count - 1, 0);
        ui_change_preferences(ui, &changed);
    } else if (code == KEY_RETURN) {
        ui->is_binding = which->kind == AS_KEYS;
        preference_format(&changed, which, text);
        if (!ui->is_binding) ui_prompt(ui, which->label, text, sizeof text, set_from_text);
    } else if (code == 'r') {
        changed = preferences_default();
        preference_format(&changed, which, text);
        set_from_text(ui, text);
    } else {
        return list_key(ui_cursor(ui), PREFERENCE_COUNT, key);
    }
    return true;
}

void settings_open(Ui *ui) {
    static const Page PAGE = {draw, take_key, NULL};
    ui_push(ui, &PAGE);
}
