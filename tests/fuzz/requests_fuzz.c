/* Frames from four clients, into the real server core. */
#include "server/core/moderation.h"
#include "tests/fuzz/world.h"

enum { FIRST_TOURNAMENT_CHOICE = 192 };

/* A step's code is LINKS times one of these, plus the link that it is about. */
typedef enum {
    SEND_FRAME,
    SEND_BYTES,
    WAIT,
    HANG_UP,
    RESUME,
    ANSWER_PING,
    FINISH_JOBS,
    MODERATE, /* or take part in a tournament */
    DEEDS,
} Deed;

static void moderate(World *world, const Visitor *target, int choice) {
    Server *server = world->server;
    const char *name = target->welcome.name;
    Problem problem;
    switch (choice % 7) {
    case 0: moderation_kick(server, name, "", &problem); break;
    case 1:
        moderation_impose(server, &(SanctionOrder){.kind = BAN_NAME, .target = name}, NO_COMPLETION,
                          &problem);
        break;
    case 2:
        moderation_impose(server, &(SanctionOrder){.kind = MUTE_NAME, .target = name},
                          NO_COMPLETION, &problem);
        break;
    case 3: moderation_reset_name(server, name, NO_COMPLETION, &problem); break;
    case 4: moderation_close_room(server, target->room, &problem); break;
    case 6: moderation_set_moderator(server, name, true, NO_COMPLETION, &problem); break;
    default: world_drain(world); break;
    }
}

static void keep_passes(void *context, const CommandResult *result) {
    World *world = context;
    TEXT_COPY(world->referee.tournament, result->done.tournament);
    TEXT_COPY(world->referee.pass, result->done.pass);
    for (int i = 0; i < result->pass_count; i++) world->entrants[i] = result->passes[i];
}

/* A fuzzer cannot guess a pass either. */
static void take_part(World *world, Visitor *visitor, const Step *step) {
    static const PlayerName NAMES[LINKS] = {{"Ann"}, {"Bob"}, {"Cy"}, {"Di"}};
    static const char *const LABELS[] = {"W1-1", "W1-2", "W2-1", "L1-1", "GF", "R1-1", ""};
    int choice = step_byte(step, 1), who = step_byte(step, 2) % LINKS;
    TournamentCommand command = {.wins = {step_byte(step, 4) % 4, step_byte(step, 4) / 4 % 4}};
    Join join = {0};
    switch (step_byte(step, 0) % 4) {
    case 0:
        command.plan = (TournamentPlan){"Cup", {(Format)(choice % FORMATS), 2}, 5, true};
        tournaments_command(world->server, &command, (EntrantNames){NAMES, who + 1},
                            (CommandAnswer){keep_passes, world}, NULL);
        break;
    case 1:
        TEXT_COPY(join.room, world->entrants[who].pass);
        world_send_message(world, visitor, MESSAGE_JOIN, &join);
        break;
    case 2: world_send_message(world, visitor, MESSAGE_FOLLOW, &world->referee); break;
    default:
        command.verb = choice % VERB_COUNT;
        TEXT_COPY(command.tournament, world->referee.tournament);
        TEXT_COPY(command.pass, world->referee.pass);
        TEXT_COPY(command.name, NAMES[who].name);
        TEXT_COPY(command.set, LABELS[step_byte(step, 3) % COUNT_OF(LABELS)]);
        world_send_message(world, visitor, MESSAGE_COMMAND, &command);
    }
}

static void run_step(World *world, const Step *step) {
    Visitor *visitor = &world->visitors[step->code % LINKS];
    switch ((Deed)(step->code / LINKS % DEEDS)) {
    case SEND_FRAME: world_send_frame(world, visitor, step); break;
    case SEND_BYTES: world_send_bytes(world, visitor, step->payload); break;
    case WAIT: world_wait_ticks(world, step); break;
    case HANG_UP:
        server_disconnect(world->server, visitor->id, world->now);
        visitor->is_open = false;
        break;
    case RESUME: /* a fuzzer cannot guess a token, nor a nonce */
        world_send_message(
            world, visitor, MESSAGE_HELLO,
            &(Hello){.version = PROTOCOL_VERSION,
                     .token = world->visitors[step_byte(step, 0) % LINKS].welcome.token,
                     .features = step_byte(step, 1)});
        break;
    case ANSWER_PING: world_send_message(world, visitor, MESSAGE_PONG, &visitor->ping); break;
    case FINISH_JOBS: world_finish_jobs(world, step_byte(step, 0) % 2); break;
    default:
        if (step_byte(step, 0) >= FIRST_TOURNAMENT_CHOICE) {
            take_part(world, visitor, step);
        } else {
            moderate(world, visitor, step_byte(step, 0));
        }
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    World world;
    world_open(&world);
    Step step;
    for (Bytes script = {data, size}; script_next(&script, &step);) run_step(&world, &step);
    world_close(&world);
    return 0;
}
