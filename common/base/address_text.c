#include "common/base/address_text.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "common/base/parse.h"
#include "common/base/secret_text.h"

#define PIN_CHARACTERS ALPHANUMERIC "-_"
#define ENDPOINT_CHARACTERS ALPHANUMERIC "-_.:%\\"
#define PATH_CHARACTERS ALPHANUMERIC "-_.~%+/\\"
/* What can come between two parts of one address: a wrapped line, the > of a quoted mail, and
 * the backslash of Markdown. */
#define GAPS " \n>\\"

enum { PORT_MAX = 65535 };

static const struct Scheme {
    const char *text;
    AddressForm form;
    int port;
} SCHEMES[] = {{INVITE_SCHEME, FORM_INVITE, DEFAULT_PORT},
               {"http://", FORM_HTTP, HTTP_PORT},
               {"https://", FORM_HTTPS, HTTPS_PORT}};

static const struct {
    const char *text;
    bool watches;
} ROOM_PATHS[] = {{"r/", false}, {"watch/", true}, {"overlay/", true}};

static bool starts_with(const char *text, const char *start) {
    return strncasecmp(text, start, strlen(start)) == 0;
}

static const struct Scheme *scheme_at(const char *text) {
    for (int i = 0; i < COUNT_OF(SCHEMES); i++)
        if (starts_with(text, SCHEMES[i].text)) return &SCHEMES[i];
    return NULL;
}

static bool is_foreign_letter(const char *text) {
    return typed_letter_size(text) > 1;
}

/* What follows the id in a path to a tournament's page or overlay, or NULL for any other path. */
static const char *read_tournament(const char *path, char id[TOURNAMENT_ID_SIZE]) {
    if (starts_with(path, "overlay/")) path += strlen("overlay/");
    if (!starts_with(path, "t/")) return NULL;
    path += strlen("t/");
    if (strspn(path, ALPHANUMERIC) != TOURNAMENT_ID_SIZE - 1) return NULL;
    for (int i = 0; i < TOURNAMENT_ID_SIZE - 1; i++) id[i] = (char)tolower((uint8_t)*path++);
    id[TOURNAMENT_ID_SIZE - 1] = '\0';
    return path + (*path == '/');
}

static bool refuse_cut_pass(Problem *problem) {
    return problem_set(problem,
                       "the link is cut or altered: the part after # must be %d letters or digits",
                       PASS_LETTERS);
}

static bool take_fragment(Address *address, const char *fragment, Problem *problem) {
    if (!address->tournament[0] || strlen(fragment) == PIN_SIZE - 1)
        return address_take_pin(address, fragment, problem);
    snprintf(address->room, sizeof address->room, "%c%.*s", INVITE_CODE_MARK, PASS_SIZE, fragment);
    return strlen(fragment) == PASS_LETTERS && pass_within(address->room, address->room)
               ? true
               : refuse_cut_pass(problem);
}

static bool take_path(Address *address, const char *path, bool has_scheme, Problem *problem) {
    if (address->form == FORM_INVITE && has_scheme)
        return address_take_room(address, path, problem);
    const char *page = read_tournament(path, address->tournament);
    if (page && !page[0]) return true;
    if (page || (has_scheme && starts_with(path, "organise")))
        return problem_set(problem, "that link is for running a tournament: open it in a browser");
    for (int i = 0; i < COUNT_OF(ROOM_PATHS); i++) {
        if (!starts_with(path, ROOM_PATHS[i].text)) continue;
        address->watches = ROOM_PATHS[i].watches;
        return address_take_room(address, path + strlen(ROOM_PATHS[i].text), problem);
    }
    if (!has_scheme) return address_take_room(address, path, problem);
    return !path[0] || problem_set(problem, "that link is to a page that is not a room");
}

/* Reads one address that has nothing around it. `text` is changed. */
static bool parse_exact(char *text, Address *address, Problem *problem) {
    const struct Scheme *scheme = scheme_at(text);
    if (scheme) text += strlen(scheme->text);
    const char *pin = split_at(text, '#'), *path = split_at(text, '/');
    *address = (Address){.form = scheme ? scheme->form : pin || path ? FORM_INVITE : FORM_ENDPOINT};
    if (!address_take_endpoint(address, text, 1, problem) ||
        (path && !take_path(address, path, scheme, problem)) ||
        (pin && !take_fragment(address, pin, problem)))
        return false;
    if (address->form >= FORM_HTTP && !address->has_port) {
        address->port = scheme->port;
        address->has_port = true;
    }
    char code[ROOM_NAME_SIZE];
    if (room_code_marked(address->room, code) || pass_within(address->room, code))
        TEXT_COPY(address->room, code);
    if (!typed_has_letter(address->room)) address->room[0] = '\0';
    return true;
}

/* Whether the text after an invite's slash is more than a room: a pin whose # was changed, another
 * link, or the rest of a sentence. */
static bool runs_on(const char *room) {
    for (const char *at = room; *at; at++)
        if (strspn(at, PIN_CHARACTERS) > ROOM_NAME_COLUMNS) return true;
    return room[0] == ' ' || strstr(room, "](") || strstr(room, "://") || strstr(room, "＃");
}

/* An endpoint or invite that needs no tidying is read as it is, since its room may have spaces,
 * punctuation or full-width letters of its own. */
static bool parse_clean(const char *text, Address *address) {
    Typed copy;
    if (strlen(text) >= sizeof copy.text) return false;
    TEXT_COPY(copy.text, text);
    if (text[0] == '<' && strchr(text, '|')) return false; /* a chat's <link|label> */
    char *bare = parse_trim(copy.text, " \t\r\n\"'<>");
    if (!starts_with(bare, INVITE_SCHEME) && strpbrk(bare, "/#")) return false;
    return parse_exact(bare, address, NULL) && (address->pin[0] || !runs_on(address->room));
}

/* One address being lifted out of a message. */
typedef struct {
    const char *at; /* in the message: what follows the part that is in `word` */
    Typed word;
    size_t size;
} Excerpt;

static void copy_up_to(Excerpt *excerpt, const char *end) {
    for (; excerpt->at < end; excerpt->at++)
        if (!is_one_of(*excerpt->at, GAPS)) excerpt->word.text[excerpt->size++] = *excerpt->at;
    excerpt->word.text[excerpt->size] = '\0';
}

/* Where a pin or pass that starts at `text` ends, or NULL if there is not a whole one. */
static const char *end_of_key(const char *text, int length) {
    for (int i = 0; i < length; i++) {
        text += strspn(text, GAPS);
        if (!is_one_of(*text++, PIN_CHARACTERS)) return NULL;
    }
    return is_one_of(*text, ALPHANUMERIC) ? NULL : text;
}

/* Whether the address from `start` to `mark` is a tournament's link, whose # starts a pass. */
static bool takes_pass(const char *start, const char *mark) {
    Excerpt excerpt = {.at = start};
    copy_up_to(&excerpt, mark);
    const char *path = typed_find(excerpt.word.text, "/t/");
    char id[TOURNAMENT_ID_SIZE];
    return path && !starts_with(start, INVITE_SCHEME) && read_tournament(path + 1, id);
}

/* A pin or pass has a known length, so all that comes before its end is the address, however it
 * wraps. */
static bool lift_through_pin(Excerpt *excerpt) {
    for (const char *at = excerpt->at + 1; *at && !scheme_at(at); at++) {
        size_t mark = *at == '#' ? 1 : starts_with(at, "%23") ? strlen("%23") : 0;
        if (!mark) continue;
        const char *end =
            end_of_key(at + mark, takes_pass(excerpt->at, at) ? PASS_LETTERS : PIN_SIZE - 1);
        if (!end) continue;
        copy_up_to(excerpt, at);
        excerpt->word.text[excerpt->size++] = '#';
        excerpt->at += mark;
        copy_up_to(excerpt, end);
        return true;
    }
    return false;
}

static const char *end_of_endpoint(const char *text) {
    size_t inside = *text == '[' ? strspn(text + 1, ENDPOINT_CHARACTERS) : 0;
    if (inside && text[inside + 1] == ']') text += inside + 2;
    return text + strspn(text, ENDPOINT_CHARACTERS);
}

static const char *end_of_path(const char *text) {
    while (is_one_of(*text, PATH_CHARACTERS) || is_foreign_letter(text))
        text += max_int(typed_letter_size(text), 1);
    return text;
}

static bool has_within(const char *start, const char *end, char character) {
    return memchr(start, character, (size_t)(end - start));
}

/* Whether the word from `next` to `end` is plainly the rest of the room so far. */
static bool continues_room(const char *path, const char *next, const char *end) {
    char code[ROOM_NAME_SIZE];
    const char *room = strrchr(path, '/') + 1, *escape = strrchr(room, '%');
    if (!room[0] && *next == INVITE_CODE_MARK) return true;
    if (room[0] == INVITE_CODE_MARK || starts_with(room, "%2B"))
        return !room_code_marked(room, code) && !pass_within(room, code);
    return has_within(next, end, '%') || (escape && strlen(escape) < strlen("%20"));
}

/* With no pin, an address ends with its word, unless the next word plainly goes on with it. */
static void lift_words(Excerpt *excerpt) {
    const struct Scheme *scheme = scheme_at(excerpt->at);
    size_t scheme_size = scheme ? strlen(scheme->text) : 0;
    copy_up_to(excerpt, end_of_endpoint(excerpt->at + scheme_size));
    const char *next = excerpt->at + strspn(excerpt->at, GAPS), *end = end_of_endpoint(next);
    if (scheme && *end == '/' && end[1] != '/' &&
        (has_within(next, end, ':') || has_within(next, end, '.') ||
         strspn(next, ASCII_DIGITS) == (size_t)(end - next)))
        copy_up_to(excerpt, end);
    if (*excerpt->at != '/') return;
    const char *path = excerpt->word.text + excerpt->size;
    for (end = end_of_path(excerpt->at);;) {
        copy_up_to(excerpt, end);
        next = end + strspn(end, GAPS);
        end = end_of_path(next);
        if (end == next || !continues_room(path, next, end)) return;
    }
}

/* Cuts the end of a sentence, and the Markdown mark that also stood `before` the address. */
static void cut_ending(Excerpt *excerpt, char before) {
    char *word = excerpt->word.text;
    while (excerpt->size > 1) {
        char last = word[excerpt->size - 1], previous = word[excerpt->size - 2];
        bool ends_port = last == ':' && is_one_of(previous, ASCII_DIGITS);
        if (last != '.' && !ends_port && !(last == before && is_one_of(last, "_~"))) return;
        word[--excerpt->size] = '\0';
    }
}

/* A port may stand apart, as in "example.org 7460" or "example.org, port: 7460". */
static void lift_loose_port(Excerpt *excerpt) {
    const char *word = excerpt->word.text, *at = excerpt->at + strspn(excerpt->at, " \n:,");
    const char *colon = strchr(word[0] == '[' ? word + strcspn(word, "]") : word, ':');
    if (starts_with(at, "port")) at += strlen("port") + strspn(at + strlen("port"), " :");
    const char *end = at + strspn(at, ASCII_DIGITS);
    if (strchr(word, '/') || (colon && colon[1]) || end == at || typed_has_letter(end)) return;
    if (!colon) excerpt->word.text[excerpt->size++] = ':';
    excerpt->at = at;
    copy_up_to(excerpt, end);
}

/* Refuses an address without a pin if the text after it may be more of it. */
static bool check_ending(const Address *address, const char *rest, Problem *problem) {
    const char *mark = strchr(rest, '#'), *next = rest + strspn(rest, GAPS);
    if (address->tournament[0]) return mark != rest || refuse_cut_pass(problem);
    if (mark && address->form < FORM_HTTP && (mark == rest || !is_one_of(mark[-1], " \n")))
        return address_take_pin(&(Address){0}, "", problem);
    if (address->room[0] == INVITE_CODE_MARK) return true;
    bool is_last_word = typed_letter_size(next) && !typed_has_letter(end_of_path(next));
    bool may_end_host = !address->has_port && next > rest && *end_of_endpoint(next) == '/';
    if (may_end_host ||
        (is_last_word && (has_within(rest, next, '\n') || is_one_of(*next, ASCII_DIGITS))))
        return problem_set(problem, "the word after the address may be part of it: paste the "
                                    "address alone, on one line");
    if (address->form == FORM_ENDPOINT && !address->has_port && strpbrk(rest, ASCII_DIGITS))
        return problem_set(problem, "write the port right after the host, as in example.org:7460");
    return true;
}

/* Japanese has no spaces, so a sentence can follow a room's name with nothing between them. */
static bool check_room_ends(const char *word, const Address *address, Problem *problem) {
    if (address->room[0] == INVITE_CODE_MARK) return true;
    for (const char *at = word; *at; at++)
        if (is_one_of(*at, ALPHANUMERIC) && typed_letter_size(at + 1) > 2)
            return problem_set(problem, "it is not clear where the room's name ends: paste the "
                                        "address alone");
    return true;
}

/* Reads the address that starts at `*at`, and moves past it. */
static bool read_address(const char **at, char before, Address *address, Problem *problem) {
    Excerpt excerpt = {.at = *at};
    bool has_pin = lift_through_pin(&excerpt);
    if (!has_pin) lift_words(&excerpt);
    bool cuts_host = !has_pin && excerpt.at[-1] == '.' && is_foreign_letter(excerpt.at) &&
                     !strpbrk(excerpt.word.text, ":/");
    if (!has_pin) cut_ending(&excerpt, before), lift_loose_port(&excerpt);
    *at = excerpt.at;
    if (cuts_host || (!has_pin && typed_letter_size(excerpt.at) == 2))
        return problem_set(problem, "a host's name must be in ASCII: give its xn-- form");
    Typed word = excerpt.word;
    return parse_exact(word.text, address, problem) &&
           (has_pin || (check_room_ends(excerpt.word.text, address, problem) &&
                        check_ending(address, excerpt.at, problem)));
}

static bool looks_like_endpoint(const char *start, const char *end) {
    for (const char *at = start; at + 1 < end; at++)
        if ((*at == '.' && is_one_of(at[1], ALPHANUMERIC)) ||
            (*at == ':' && is_one_of(at[1], ASCII_DIGITS ":")))
            return true;
    return starts_with(start, "localhost") || *end == '/' ||
           (*end == '#' && end_of_key(end + 1, PIN_SIZE - 1));
}

/* The size of a label such as "server:" that is joined to the address after it, or 0. */
static size_t label_size(const char *start, const char *end) {
    size_t size = strspn(start, ASCII_LETTERS);
    const char *rest = start + size + 1;
    bool may_be_ipv6 = strspn(start, "abcdefABCDEF") == size && size <= strlen("ffff");
    if (start[size] != ':' || may_be_ipv6) return 0;
    bool is_port = !has_within(rest, end, ':') && !is_one_of(rest[strspn(rest, ASCII_DIGITS)], ".");
    return !is_port && looks_like_endpoint(rest, end) ? size + 1 : 0;
}

/* Brackets around anything but an IPv6 address are only quotes. */
static bool starts_ipv6(const char *text) {
    size_t size = *text == '[' ? strspn(text + 1, ENDPOINT_CHARACTERS) : 0, colons = 0;
    for (size_t i = 1; i <= size; i++) colons += text[i] == ':';
    return starts_with(text, "::") || (colons > 1 && text[size + 1] == ']');
}

/* The next word of `text`, from `at` on, that could be an address with no scheme. */
static const char *find_endpoint(const char *text, const char *at) {
    while (*at) {
        const char *end = end_of_endpoint(at);
        if (!starts_ipv6(at) && !is_one_of(*at, ALPHANUMERIC)) {
            at++;
            continue;
        }
        bool is_alone = at == text + strcspn(text, ALPHANUMERIC) && !strpbrk(end, ALPHANUMERIC);
        if (is_alone || looks_like_endpoint(at, end)) return at + label_size(at, end);
        at = end;
    }
    return NULL;
}

/* A host's name must not start in the middle of a word, nor where a line may have wrapped. */
static bool check_start(const char *text, const char *start, Problem *problem) {
    if (start == text || !is_one_of(*start, ASCII_LETTERS)) return true;
    const char *previous = start - 1;
    while (previous > text && ((uint8_t)*previous & 0xC0) == 0x80) previous--;
    if (is_foreign_letter(previous))
        return problem_set(problem, "a host's name must be in ASCII, with a space before it");
    if (is_one_of(*previous, "-.") ||
        (*previous == '\n' && is_one_of(previous[-1], ALPHANUMERIC "-.")))
        return problem_set(problem, "it is not clear where the host's name starts: paste the "
                                    "address alone, on one line");
    return true;
}

/* The next address of the best kind in `text`: an invite, else a link, else anything. */
static const char *find_address(const char *text, const char *at) {
    if (typed_find(text, INVITE_SCHEME)) return typed_find(at, INVITE_SCHEME);
    if (!strstr(text, "://")) return find_endpoint(text, at);
    while (*at && !scheme_at(at)) at++;
    return *at ? at : NULL;
}

static bool is_same_place(const Address *a, const Address *b) {
    return strcmp(a->host, b->host) == 0 && a->port == b->port && strcmp(a->room, b->room) == 0 &&
           (!a->pin[0] || !b->pin[0] || strcmp(a->pin, b->pin) == 0);
}

static bool parse_message(const char *text, Address *address, Problem *problem) {
    int count = 0;
    for (const char *at = text; (at = find_address(text, at)); count++) {
        Address next = {0};
        if ((!scheme_at(at) && !check_start(text, at, problem)) ||
            !read_address(&at, (char)(at > text ? at[-1] : ' '), &next, problem))
            return false;
        /* Markdown and mail programs write a link twice. */
        if (count > 0 && !is_same_place(address, &next))
            return problem_set(problem, "there is more than one address: paste only one");
        if (count == 0 || next.pin[0]) *address = next;
    }
    if (count > 0) return true;
    if (strstr(text, "://"))
        return problem_set(problem, "an invite starts with " INVITE_SCHEME ", and a link with "
                                    "http:// or https://");
    return problem_set(problem, "there is no address in that, such as example.org:7460");
}

static bool check_no_secret(const char *text, Problem *problem) {
    return !has_exported_name(text) ||
           problem_set(problem, "that is an exported name, not an address. Keep it secret, and "
                                "give it to 'rensa name import'");
}

bool address_parse(const char *text, Address *address, Problem *problem) {
    if (!check_no_secret(text, problem)) return false;
    if (parse_clean(text, address)) return true;
    Typed typed;
    char code[ROOM_NAME_SIZE];
    if (!typed_read("the address", text, &typed, problem)) return false;
    if (!typed.text[0]) return problem_set(problem, "the address is empty");
    if (!strchr(typed.text, '/') && pass_within(typed.text, code))
        return problem_set(problem, "that is only the end of an entrant's link: paste all of it");
    if (!strchr(typed.text, '/') && room_code_marked(typed.text, code))
        return problem_set(problem, "that is a room's code: join its server first, or paste the "
                                    "whole invite");
    /* A lone word that is wrong is best explained by the exact reader. */
    if (is_one_of(typed.text[0], ":[") && !strpbrk(typed.text, " \n]/#"))
        return parse_exact(typed.text, address, problem);
    /* Joining a wrapped line can make a secret whole, and a host's name is looked up. */
    return parse_message(typed.text, address, problem) && check_no_secret(address->host, problem);
}

bool address_unwrap(const char *text, Typed *bare, Problem *problem) {
    Typed typed;
    if (!typed_read("the address", text, &typed, problem)) return false;
    char *start = parse_trim(typed.text, " \n\"'<>()`,;");
    size_t size = strlen(start);
    if (size > 1 && start[size - 1] == '.' && !is_one_of(start[size - 2], ASCII_LETTERS)) size--;
    start[size] = '\0';
    start = parse_trim(start, "\"'<>()`");
    size = strlen(start);
    /* Brackets stay only around an IPv6 address, which has two colons. */
    if (size > 1 && start[0] == '[' && start[size - 1] == ']' &&
        (start[1] == '[' || strchr(start, ':') == strrchr(start, ':')))
        start[size - 1] = '\0', start++;
    TEXT_COPY(bare->text, start);
    return start[0] || problem_set(problem, "the address is empty");
}

bool address_parse_listen(const char *text, Address *address, Problem *problem) {
    *address = (Address){.port = DEFAULT_PORT};
    Typed typed;
    if (!address_unwrap(text, &typed, problem)) return false;
    char *bare = typed.text;
    if (starts_with(bare, "http://")) bare = parse_trim(bare + strlen("http://"), "/");
    if (strchr(bare, '/'))
        return problem_set(problem, "'%s' is not HOST:PORT", text_quotable(bare).text);
    if (strcmp(bare, "*") == 0) return true;
    const char *colon = bare + (bare[0] == '*');
    const char *port = !bare[strspn(bare, ASCII_DIGITS)] ? bare
                       : colon == strrchr(bare, ':')     ? colon + 1
                                                         : NULL;
    if (!port) return address_take_endpoint(address, bare, 0, problem);
    address->has_port = true;
    return parse_int("the port", port, 0, PORT_MAX, &address->port, problem);
}
