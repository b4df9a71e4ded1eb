#include <stdio.h>

#include "client/ui/pages.h"

typedef enum {
    ITEM_COMPUTER,
    ITEM_HOST,
    ITEM_JOIN,
    ITEM_WATCH,
    ITEM_REPLAYS,
    ITEM_SETTINGS,
    ITEM_HELP,
    ITEM_QUIT,
    ITEM_COUNT
} Item;

enum { LOGO_ROWS = 5, LOGO_CELLS = 16, LOGO_GAP = 2, MENU_COLUMNS = 48, LABEL_COLUMNS = 22 };
enum { FOOTER_COLUMNS = 56 };

static const char *const ITEMS[ITEM_COUNT][2] = {
    {"Play the computer", ""},
    {"Host a game", "invite a friend"},
    {"Join a game", "address or invite"},
    {"Watch", "other people's games"},
    {"Replays", ""},
    {"Settings", ""},
    {"How to play", ""},
    {"Quit", ""},
};

static const char *const LEVELS[MAX_LEVEL + 1] = {"random",  "beginner", "casual",
                                                  "skilled", "strong",   "expert"};

/* The name, spelt in puyos. */
static void draw_logo(Grid *grid, Rect area, Scale scale) {
    static const char *const LETTERS[MAX_COLOURS] = {
        "RRR.../R.R.../RR..../R.R.../R.R...", "GGG.../G...../GG..../G...../GGG...",
        "B..B../BB.B../BBBB../B.BB../B..B..", "YYY.../Y...../YYY.../..Y.../YYY...",
        "PPP.../P.P.../PPP.../P.P.../P.P..."};
    area = rect_centred(area, LOGO_CELLS * scale.width + (MAX_COLOURS - 1) * LOGO_GAP, area.height);
    for (int i = 0; i < MAX_COLOURS; i++) {
        Field field;
        Figures figures;
        field_parse(&field, LETTERS[i], NULL);
        figures_of_field(&field, POSE_RESTING, &figures);
        draw_figures(grid, area, scale, &figures);
        int cells = figures.figures[figures.count - 1].column;
        area.x += cells * scale.width + LOGO_GAP;
    }
}

static void draw_items(Ui *ui, Grid *grid, Rect area) {
    for (int item = 0; item < ITEM_COUNT; item++) {
        bool selected = item == *ui_cursor(ui);
        Rect row = draw_item(grid, rect_row(area, item), selected);
        grid_text(grid, take_column(&row, LABEL_COLUMNS), ALIGN_LEFT,
                  selected ? BOLD(INK_BRIGHT) : PLAIN(INK_TEXT), ITEMS[item][0]);
        char level[TITLE_SIZE];
        snprintf(level, sizeof level, "level %d, %s", ui->preferences.level,
                 LEVELS[ui->preferences.level]);
        draw_choice(grid, row, PLAIN(selected ? INK_BRIGHT : INK_FAINT),
                    item == ITEM_COMPUTER ? level : ITEMS[item][1],
                    selected && item == ITEM_COMPUTER);
    }
}

static void draw(Ui *ui, Grid *grid) {
    enum { OTHER_ROWS = ITEM_COUNT + 5 };
    Scale scale = SCALE_MEDIUM;
    if (grid->rows < LOGO_ROWS * scale.height + OTHER_ROWS ||
        grid->columns < LOGO_CELLS * scale.width + MAX_COLOURS * LOGO_GAP)
        scale = SCALE_SMALL;
    int logo_rows = LOGO_ROWS * scale.height;
    Rect area = rect_centred(grid_area(grid), grid->columns, logo_rows + OTHER_ROWS + 1);
    area = rect_inset(area, 0, area.height > logo_rows + OTHER_ROWS, 0, 0);
    draw_logo(grid, (Rect){area.x, area.y, area.width, logo_rows}, scale);
    grid_text(grid, rect_row(area, logo_rows + 1), ALIGN_CENTRE, PLAIN(INK_FAINT),
              "Rensa  ·  build chains, bury your rival");

    Rect menu = rect_centred(area, MENU_COLUMNS + 2, area.height);
    draw_items(ui, grid, rect_inset(menu, 0, logo_rows + 3, 0, 0));
    bool on_level = *ui_cursor(ui) == ITEM_COMPUTER;
    Rect footer =
        rect_centred(area, ui->now < ui->note.until ? area.width - 2 : FOOTER_COLUMNS, area.height);
    draw_footer(ui, grid, footer,
                HINTS({"Enter", on_level ? "play" : "choose"}, {"↑↓", "move"},
                      {"←→", on_level ? "level" : NULL}, {"?", "how to play"}, {"Q", "quit"}));
}

static void choose(Ui *ui, Item item) {
    switch (item) {
    case ITEM_COMPUTER:
        ui_open_visit(ui, &(Visit){.kind = VISIT_COMPUTER,
                                   .aim = AIM_JOIN,
                                   .join.room = "practice",
                                   .level = ui->preferences.level});
        break;
    case ITEM_HOST:
        ui_open_visit(ui, &(Visit){.kind = VISIT_HOSTING, .aim = AIM_JOIN, .join.room = "game"});
        break;
    case ITEM_JOIN: join_open(ui, AIM_LOBBY); break;
    case ITEM_WATCH: join_open(ui, AIM_WATCH); break;
    case ITEM_REPLAYS: shelf_open(ui); break;
    case ITEM_SETTINGS: settings_open(ui); break;
    case ITEM_HELP: ui_push(ui, &HELP_PAGE); break;
    default: ui_close(ui, &MENU_PAGE); break;
    }
}

static bool take_key(Ui *ui, const Key *key) {
    uint32_t code = key->chord.code;
    if (key->kind == INPUT_PASTE) {
        join_open(ui, AIM_LOBBY);
        editor_key(&ui->join.address, key);
    } else if (code == KEY_RETURN || code == ' ') {
        choose(ui, (Item)*ui_cursor(ui));
    } else if (code == '?') {
        choose(ui, ITEM_HELP);
    } else if (sideways(key) && *ui_cursor(ui) == ITEM_COMPUTER) {
        Preferences changed = ui->preferences;
        changed.level = clamp_int(changed.level + sideways(key), 0, MAX_LEVEL);
        ui_change_preferences(ui, &changed);
    } else {
        /* One Escape too many, on the way out of a game, should not end the program. */
        return list_key(ui_cursor(ui), ITEM_COUNT, key) || code == KEY_ESCAPE;
    }
    return true;
}

const Page MENU_PAGE = {draw, take_key, NULL};
