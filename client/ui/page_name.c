/* Claiming a name, and carrying it to another computer. */
#include "client/ui/pages.h"

static bool is_claimed(const Ui *ui) {
    return online_state(ui)->flags & PLAYER_CLAIMED;
}

static void draw(Ui *ui, Grid *grid) {
    enum { LINE_ROW = 9 };
    const ClientState *state = online_state(ui);
    const char *line = ui->online.name_line;
    Rect body = draw_frame(ui, grid, "Your name",
                           HINTS({"Enter", is_claimed(ui) ? NULL : "claim it"},
                                 {"E", is_claimed(ui) ? "move it to another computer" : NULL},
                                 {"C", line[0] ? "copy" : NULL}, {"I", "bring a name here"},
                                 {"Esc", "back"}));
    draw_name(grid, body, ALIGN_LEFT, BOLD(INK_ACCENT), state->name, state->flags);
    grid_wrap(grid, rect_inset(body, 0, 2, 0, 0), ALIGN_LEFT, PLAIN(INK_TEXT),
              is_claimed(ui)
                  ? "This name is yours on this server, and your duels with other claimed names "
                    "are rated. This computer keeps its secret, so there is no password."
                  : "You are a guest. Claim this name and nobody else can use it on this server, "
                    "and your duels with other claimed names are rated. There is no password: "
                    "this computer keeps a secret for you.\n\n"
                    "For another name, set it in Settings or with --name, and join again.");
    if (!line[0]) return;
    grid_wrap(grid, rect_inset(body, 0, LINE_ROW - 3, 0, 0), ALIGN_LEFT, PLAIN(INK_WARNING),
              "Whoever has this line can play as you. On the other computer, paste it on this "
              "screen or into `rensa name import`.");
    draw_long_line(grid, body.y + LINE_ROW, line);
}

static void import_line(Ui *ui, const char *line) {
    Problem told;
    if (!line[0]) return;
    if (ui->host.import_name(line, &told)) {
        ui_dialog(ui, "Join again to use it", told.text, NULL);
    } else {
        ui_note(ui, INK_WARNING, "%s", told.text);
    }
}

static bool take_key(Ui *ui, const Key *key) {
    uint32_t code = key->chord.code;
    Problem problem = {""};
    if (code == KEY_RETURN && !is_claimed(ui)) {
        ui->has_requested = ui->host.claim_name(ui->host.context, &problem);
    } else if (code == 'e' && is_claimed(ui)) {
        if (!ui->host.export_name(ui->host.context, ui->online.name_line, &problem))
            ui->online.name_line[0] = '\0';
    } else if (code == 'c' && ui->online.name_line[0]) {
        ui_copy(ui, ui->online.name_line);
    } else if (code == 'i' || key->kind == INPUT_PASTE) {
        ui_prompt(ui, "Paste the line", "", UI_LINE_SIZE, import_line);
        if (key->kind == INPUT_PASTE) editor_key(&ui->prompt.editor, key);
    } else {
        return false;
    }
    if (problem.text[0]) ui_note(ui, INK_WARNING, "%s", problem.text);
    return true;
}

void name_open(Ui *ui) {
    static const Page PAGE = {draw, take_key, NULL};
    ui_push(ui, &PAGE);
    ui->online.name_line[0] = '\0';
}
