/* A field's text: what is accepted is written back as the same field, and its chain resolves. */
#include <strings.h>

#include "common/game/chain.h"
#include "tests/fuzz/fuzz.h"

static bool is_in_written_form(const char *text) {
    for (; strspn(text, ".RGBYP#rgbyp") == FIELD_COLUMNS; text += FIELD_COLUMNS + 1)
        if (text[FIELD_COLUMNS] != '/') return text[FIELD_COLUMNS] == '\0';
    return false;
}

static void check_text_form(const Field *field, const char *given) {
    char text[FIELD_TEXT_SIZE];
    field_format(field, text);
    Field again;
    REQUIRE(field_parse(&again, text, NULL) && field_equal(field, &again));
    /* Text in the written form is read letter for letter. */
    if (!is_in_written_form(given)) return;
    while (strncmp(given, "....../", FIELD_COLUMNS + 1) == 0) given += FIELD_COLUMNS + 1;
    REQUIRE(strcasecmp(text, given) == 0);
}

static void check_chain(Field field, int pop_size) {
    Rules rules = rules_default(RULES_TSU);
    rules.pop_size = pop_size;
    int before = mask_count(field_occupied(&field));
    field_settle(&field);
    REQUIRE(mask_count(field_occupied(&field)) == before);

    Field stepped = field;
    Chain by_links = {0}, whole = chain_resolve(&field, &rules);
    for (ChainLink link; chain_find_link(&stepped, &rules, by_links.links + 1, &link);) {
        by_links.links++;
        by_links.score += link.score;
        field_collapse(&stepped, link.cleared);
    }
    REQUIRE(whole.links == by_links.links && whole.score == by_links.score);
    REQUIRE(field_equal(&field, &stepped));
    REQUIRE(before - mask_count(field_occupied(&field)) >= whole.links * pop_size);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = copy_of((Bytes){data, size}, 1);
    Field field;
    Problem problem = {{0}};
    if (field_parse(&field, text, &problem)) {
        check_text_form(&field, text);
        for (int pop_size = MIN_POP_SIZE; pop_size <= 6; pop_size++) check_chain(field, pop_size);
    } else {
        require_reason(&problem);
    }
    free(text);
    return 0;
}
