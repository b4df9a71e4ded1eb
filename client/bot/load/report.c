#include "client/bot/load/report.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "common/base/text.h"

enum { KEY_SIZE = 48, LABEL_COLUMNS = 40, VALUE_COLUMNS = 12 };

#define AS_DESCRIPTION(NAME, key, decimals, label) {key, label, decimals},
static const struct {
    const char *key, *label;
    int decimals;
} DESCRIPTIONS[] = {FIGURES(AS_DESCRIPTION)};

/* As it is printed, so that a threshold judges the number that the host sees. */
static double rounded(const LoadReport *report, Figure figure) {
    double scale = pow(10, DESCRIPTIONS[figure].decimals);
    return round(report->figures[figure] * scale) / scale;
}

static Threshold *parse_threshold(Thresholds *thresholds, const char *flag, const char *text,
                                  double *limit, Problem *problem) {
    const char *equals = strchr(text, '=');
    if (!equals) {
        problem_set(problem, "%s takes KEY=VALUE, not '%s'", flag, text_quotable(text).text);
        return NULL;
    }
    const char *value = equals + 1;
    char key[KEY_SIZE], *end;
    text_sanitize(key, sizeof key, text, (size_t)(equals - text));
    int figure = 0;
    while (figure < FIGURE_COUNT && strcasecmp(DESCRIPTIONS[figure].key, key) != 0) figure++;
    *limit = strtod(value, &end);
    if (figure == FIGURE_COUNT)
        problem_set(problem, "%s: there is no figure '%s'; use a key of --json, as in relay_ms.p99",
                    flag, key);
    else if (end == value || *end != '\0' || !isfinite(*limit))
        problem_set(problem, "%s: the limit on %s must be a number", flag, key);
    else
        return &thresholds->on[figure];
    return NULL;
}

bool thresholds_read_min(void *thresholds, const char *flag, const char *text, Problem *problem) {
    double limit;
    Threshold *threshold = parse_threshold(thresholds, flag, text, &limit, problem);
    if (!threshold) return false;
    threshold->least = limit;
    threshold->has_least = true;
    return true;
}

bool thresholds_read_max(void *thresholds, const char *flag, const char *text, Problem *problem) {
    double limit;
    Threshold *threshold = parse_threshold(thresholds, flag, text, &limit, problem);
    if (!threshold) return false;
    threshold->most = limit;
    threshold->has_most = true;
    return true;
}

bool thresholds_are_set(const Thresholds *thresholds) {
    for (int figure = 0; figure < FIGURE_COUNT; figure++)
        if (thresholds->on[figure].has_least || thresholds->on[figure].has_most) return true;
    return false;
}

bool threshold_is_broken(const Thresholds *thresholds, const LoadReport *report, Figure figure,
                         Problem *how) {
    const Threshold *threshold = &thresholds->on[figure];
    const char *key = DESCRIPTIONS[figure].key;
    double value = rounded(report, figure);
    if (isnan(value) && (threshold->has_least || threshold->has_most))
        problem_set(how, "%s could not be measured", key);
    else if (threshold->has_least && value < threshold->least)
        problem_set(how, "%s is %.10g, under the limit of %.10g", key, value, threshold->least);
    else if (threshold->has_most && value > threshold->most)
        problem_set(how, "%s is %.10g, over the limit of %.10g", key, value, threshold->most);
    else
        return false;
    return true;
}

static json_t *figure_json(const LoadReport *report, Figure figure) {
    double value = rounded(report, figure);
    if (isnan(value)) return json_null();
    return DESCRIPTIONS[figure].decimals > 0 ? json_real(value) : json_integer((json_int_t)value);
}

static void set_by_key(json_t *object, const char *key, json_t *value) {
    const char *dot = strchr(key, '.');
    if (dot) {
        char group[KEY_SIZE];
        snprintf(group, sizeof group, "%.*s", (int)(dot - key), key);
        if (!json_object_get(object, group)) json_object_set_new(object, group, json_object());
        object = json_object_get(object, group);
    }
    json_object_set_new(object, dot ? dot + 1 : key, value);
}

json_t *load_report_json(const LoadReport *report) {
    json_t *object = json_object();
    for (Figure figure = 0; figure < FIGURE_COUNT; figure++)
        set_by_key(object, DESCRIPTIONS[figure].key, figure_json(report, figure));
    json_object_set_new(object, "valid", json_boolean(report->valid));
    if (report->last_error.text[0])
        json_object_set_new(object, "last_error", json_string(report->last_error.text));
    return object;
}

FigureText figure_text(const LoadReport *report, Figure figure) {
    FigureText text = {DESCRIPTIONS[figure].key, DESCRIPTIONS[figure].label, "-"};
    if (!isnan(report->figures[figure]))
        snprintf(text.value, sizeof text.value, "%.*f", DESCRIPTIONS[figure].decimals,
                 rounded(report, figure));
    return text;
}

void load_report_print(const LoadReport *report) {
    for (Figure figure = 0; figure < FIGURE_COUNT; figure++) {
        bool is_optional = figure >= FIGURE_SPECTATOR_LAG_P50 && figure <= FIGURE_PAGE_TIME_P99;
        if (is_optional && isnan(report->figures[figure])) continue;
        FigureText text = figure_text(report, figure);
        printf("%-*s%*s  %s\n", LABEL_COLUMNS, text.label, VALUE_COLUMNS, text.value, text.key);
    }
    if (report->last_error.text[0]) printf("Last error: %s\n", report->last_error.text);
    puts(report->valid ? "The run is valid: the load generator kept up."
                       : "The run is INVALID: the load generator fell behind.");
}
