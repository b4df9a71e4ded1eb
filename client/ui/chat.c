#include "client/ui/chat.h"

#include <string.h>

#include "client/ui/board_art.h"

enum { INDENT = 2, NAME_AND_LABEL_COLUMNS = NAME_COLUMNS + 4 };

void chat_add(ChatLog *log, const char *name, int32_t flags, const char *text, Micros now) {
    if (log->count == CHAT_LINES)
        memmove(log->lines, log->lines + 1, (size_t)--log->count * sizeof *log->lines);
    ChatLine *line = &log->lines[log->count++];
    *line = (ChatLine){.flags = flags, .at = now};
    TEXT_COPY(line->name, name);
    TEXT_COPY(line->text, text);
}

const char *chat_last_speaker(const ChatLog *log, const char *own_name) {
    for (int i = log->count - 1; i >= 0; i--)
        if (log->lines[i].name[0] && strcmp(log->lines[i].name, own_name) != 0)
            return log->lines[i].name;
    return "";
}

static int muted_index(const ChatLog *log, const char *name) {
    if (log->muted_count == 0 || !text_check_name(name, NAME_COLUMNS, NULL)) return -1;
    char wanted[SKELETON_SIZE], listed[SKELETON_SIZE];
    text_skeleton(name, wanted);
    for (int i = 0; i < log->muted_count; i++) {
        text_skeleton(log->muted[i], listed);
        if (strcmp(wanted, listed) == 0) return i;
    }
    return -1;
}

bool chat_is_muted(const ChatLog *log, const char *name) {
    return muted_index(log, name) >= 0;
}

bool chat_set_muted(ChatLog *log, const char *name, bool muted) {
    int index = muted_index(log, name);
    if (index >= 0 && !muted) memmove(log->muted[index], log->muted[--log->muted_count], NAME_SIZE);
    if (index >= 0 || !muted) return true;
    if (log->muted_count == MAX_MUTES) return false;
    text_copy(log->muted[log->muted_count++], NAME_SIZE, name);
    return true;
}

/* Text never starts where a name does, so nobody can type a line for someone else. Returns the rows
 * taken, which end at the bottom of `area`. */
static int draw_line(Grid *grid, Rect area, const ChatLine *line) {
    Rect nowhere = {0, 0, NAME_AND_LABEL_COLUMNS, 0};
    Style style = PLAIN(line->name[0] ? INK_TEXT : INK_WARNING);
    const char *name = line->name[0] ? line->name : "*";
    int name_width = draw_name(grid, nowhere, ALIGN_LEFT, style, name, line->flags) + 2;
    bool beside = 2 * name_width <= area.width;
    Rect text = rect_inset(area, beside ? name_width : INDENT, 0, 0, area.height);
    text.height = grid_wrap(grid, text, ALIGN_LEFT, style, line->text);
    text.y = area.y + area.height - text.height;
    grid_wrap(grid, text, ALIGN_LEFT, style, line->text);
    draw_name(grid, (Rect){area.x, text.y - !beside, area.width, 1}, ALIGN_LEFT,
              BOLD(line->name[0] ? INK_GOOD : INK_WARNING), name, line->flags);
    if (line->name[0])
        grid_put(grid, area.x + name_width - 2, text.y - !beside, PLAIN(INK_FAINT), ':');
    return text.height + !beside;
}

void draw_chat(Grid *grid, Rect area, const ChatLog *log, Micros since) {
    grid->clip = area;
    for (int i = log->count - 1; i >= 0 && area.height > 0 && log->lines[i].at > since; i--)
        if (!chat_is_muted(log, log->lines[i].name))
            area.height -= draw_line(grid, area, &log->lines[i]);
    grid->clip = grid_area(grid);
}
