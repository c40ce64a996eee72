/* The command line. Each command defines the options that only it has, and lists all that it takes.
 */
#ifndef CLI_OPTIONS_H
#define CLI_OPTIONS_H

#include <tfpb/tfpb.h>

#include "containers/basics.h"

typedef enum value_kind {
    TAKES_NOTHING,
    TAKES_TEXT,
    TAKES_WORD, /* one of those between the bars of `placeholder` */
    TAKES_NUMBER,
    TAKES_SIZE,
} value_kind;

/* Options of one name, in different commands, agree on their letter and on taking a value. */
typedef struct option_spec {
    const char *name;
    const char *help;
    const char *placeholder;
    uint64_t least; /* of a number or a size */
    uint64_t most;
    value_kind kind;
    char letter;
} option_spec;

#define WITH_TEXT(what) .kind = TAKES_TEXT, .placeholder = what
#define WITH_WORD(words) .kind = TAKES_WORD, .placeholder = words
#define WITH_NUMBER(from, to) .kind = TAKES_NUMBER, .placeholder = "N", .least = from, .most = to
#define WITH_SIZE(from, to) .kind = TAKES_SIZE, .placeholder = "SIZE", .least = from, .most = to

/* A list of options, in the order that --help shows them. */
#define OPTIONS(...) ((const option_spec *const[]){__VA_ARGS__, NULL})

typedef struct given_option {
    const option_spec *spec;
    const char *text;
    uint64_t value; /* a number, a size or a word's index */
} given_option;

typedef struct arguments {
    given_option *given; /* in the order of the command line */
    size_t given_count;
    char **operands;
    size_t operand_count;
} arguments;

/* Options may stand anywhere, and are any of `known`. The operands are moved to the front of argv,
 * and the rest is in the arena. */
bool parse_arguments(tfpb_arena *arena, int argc, char **argv, const option_spec *const *known,
                     arguments *parsed);

/* Reads each given option as the one of its name that the command takes. */
bool settle_options(arguments *parsed, const char *command_name, const option_spec *const *taken);

/* The last use of an option, or NULL. */
const given_option *find_given(const arguments *from, const option_spec *option);

/* The first of the options that was given, or NULL. */
const option_spec *first_given(const arguments *from, const option_spec *const *options);

/* The option with a name, or NULL. */
const option_spec *option_named(const option_spec *const *options, const char *name);

#endif
