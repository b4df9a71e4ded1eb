#include "client/ui/pages.h"

/* The cursor is 0 on the address being typed, and then on each recent server. */
static void draw(Ui *ui, Grid *grid) {
    bool watching = ui->join.aim == AIM_WATCH;
    Rect body = draw_frame(ui, grid, watching ? "Watch" : "Join a game",
                           HINTS({"Enter", watching ? "watch" : "join"},
                                 {"↑↓", ui->join.count ? "recent servers" : NULL},
                                 {"Tab", "encryption"}, {"Esc", "back"}));
    grid_text(grid, body, ALIGN_LEFT, PLAIN(INK_TEXT), "Paste an invite, or type an address:");
    draw_editor(grid, rect_row(body, 2), &ui->join.address);
    grid_text(grid, rect_row(body, 3), ALIGN_LEFT, PLAIN(INK_FAINT),
              "rensa://…, example.org or 192.0.2.7:7460");
    grid_text(grid, rect_row(body, 3), ALIGN_RIGHT, PLAIN(ui->join.plain ? INK_WARNING : INK_GOOD),
              ui->join.plain ? "not encrypted" : "encrypted");
    if (ui->join.count == 0) return;

    draw_rule(grid, rect_row(body, 5), "Recent servers");
    body = rect_inset(body, 0, 6, 0, 0);
    for (int i = 0; i < min_int(ui->join.count, body.height); i++) {
        const Destination *server = &ui->join.recent[i];
        Rect row = draw_item(grid, rect_row(body, i), *ui_cursor(ui) == i + 1);
        grid_text(grid, row, ALIGN_LEFT, PLAIN(INK_TEXT), server->address);
        if (server->plain) grid_text(grid, row, ALIGN_RIGHT, PLAIN(INK_WARNING), " not encrypted");
    }
}

static void go(Ui *ui) {
    Visit visit = {.kind = VISIT_SERVER, .server.plain = ui->join.plain, .aim = ui->join.aim};
    /* An invite that was copied from a narrow window has a break in it. */
    char *out = visit.server.address;
    for (const char *at = ui->join.address.text; *at; at++)
        if (*at != ' ') *out++ = *at;
    if (*ui_cursor(ui) > 0) visit.server = ui->join.recent[*ui_cursor(ui) - 1];
    if (visit.server.address[0]) ui_open_visit(ui, &visit);
}

static bool take_key(Ui *ui, const Key *key) {
    if (editor_key(&ui->join.address, key)) {
        *ui_cursor(ui) = 0;
    } else if (key->chord.code == KEY_TAB) {
        ui->join.plain = !ui->join.plain;
    } else if (key->chord.code == KEY_RETURN) {
        go(ui);
    } else {
        return list_key(ui_cursor(ui), ui->join.count + 1, key);
    }
    return true;
}

void join_open(Ui *ui, Aim aim) {
    static const Page PAGE = {draw, take_key, NULL};
    ui_push(ui, &PAGE);
    ui->join.aim = aim;
    ui->join.plain = false;
    ui->join.count = ui->host.list_servers(ui->join.recent);
    editor_start(&ui->join.address, "", UI_LINE_SIZE);
    *ui_cursor(ui) = ui->join.count > 0;
}
