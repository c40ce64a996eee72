#include "cli/table.h"

#include <string.h>

#include "system/terminal.h"

enum {
    GAP = 2,
    BAR_WIDTH = 10,
    COMFORTABLY_SHRUNK = 36,
    NARROWEST_SHRUNK = 10,
    /* A longer cell sticks out, so that one odd name cannot pad every other row. */
    WIDEST_COLUMN = 160,
};

static const char ellipsis[] = "...";

/* Moves past one character, and returns the columns that it fills. */
static size_t take_character(const char **text) {
    size_t length = 1;
    while (((*text)[length] & 0xc0) == 0x80) {
        length++;
    }
    *text += length;
    return length == 1 ? 1 : character_columns(*text - length, length);
}

static size_t text_width(const char *text) {
    size_t width = 0;
    while (*text) {
        width += take_character(&text);
    }
    return width;
}

/* Returns the width of the whole. A column that is hidden or empty gets 0. */
static size_t measure_columns(const table *subject, size_t *widths) {
    size_t total = 0;
    for (size_t column = 0; column < TABLE_MOST_COLUMNS; column++) {
        size_t most = 0;
        for (size_t i = 0; subject->styles[column] != COLUMN_HIDDEN && i < subject->row_count;
             i++) {
            size_t width = text_width(or_empty(subject->rows[i].cells[column]));
            most = width > most ? width : most;
        }
        widths[column] = most < WIDEST_COLUMN ? most : WIDEST_COLUMN;
        total += most ? (total ? GAP : 0) + widths[column] : 0;
    }
    return (size_t)subject->indent + total;
}

/* What a column's width counts for in sharing out the room: 0 if it does not shrink. */
static size_t weight_of(column_style style) {
    return style == COLUMN_MINOR ? 2 : style == COLUMN_SHRINKING || style == COLUMN_CLIPPED;
}

/* What shrinking columns can give up and still be read with comfort. */
static size_t measure_slack(const table *subject, const size_t *widths) {
    size_t slack = 0;
    for (size_t column = 0; column < TABLE_MOST_COLUMNS; column++) {
        size_t weight = weight_of(subject->styles[column]);
        if (weight * widths[column] > COMFORTABLY_SHRUNK) {
            slack += widths[column] - COMFORTABLY_SHRUNK / weight;
        }
    }
    return slack;
}

/* Returns what is still in excess. */
static size_t drop_columns(const table *subject, column_style style, size_t *widths,
                           size_t excess) {
    size_t slack = measure_slack(subject, widths);
    for (size_t column = 0; column < TABLE_MOST_COLUMNS && excess > slack; column++) {
        if (subject->styles[column] == style && widths[column] > 0) {
            size_t gain = GAP + widths[column];
            excess = excess > gain ? excess - gain : 0;
            widths[column] = 0;
        }
    }
    return excess;
}

/* Takes each character from whichever shrinking column is then the widest. */
static void shrink_columns(const table *subject, size_t *widths, size_t excess) {
    for (; excess > 0; excess--) {
        size_t *widest = NULL;
        size_t most = 0;
        for (size_t column = 0; column < TABLE_MOST_COLUMNS; column++) {
            size_t claim = weight_of(subject->styles[column]) * widths[column];
            if (claim > most && widths[column] > NARROWEST_SHRUNK) {
                most = claim;
                widest = &widths[column];
            }
        }
        if (!widest) {
            return;
        }
        --*widest;
    }
}

/* Prints as much of the text's start as fits before an ellipsis. Returns the room that is left. */
static size_t print_clipped(const char *text, size_t spaces, size_t room) {
    const char *end = text;
    room -= strlen(ellipsis);
    for (const char *next = text; *next; end = next) {
        size_t width = take_character(&next);
        if (width > room) {
            break;
        }
        room -= width;
    }
    print("%*s%.*s%s", (int)spaces, "", (int)(end - text), text, ellipsis);
    return room;
}

/* `spaces` are owed before the cell. Returns those owed after it, so that no line ends in any. */
static size_t print_cell(const char *text, size_t spaces, size_t room, column_style style,
                         bool may_cut) {
    size_t width = text_width(text);
    bool cuts = may_cut && weight_of(style) > 0 && width > room;
    if (cuts && style == COLUMN_CLIPPED) {
        return print_clipped(text, spaces, room);
    }
    for (width += cuts ? strlen(ellipsis) : 0; cuts && width > room;) {
        width -= take_character(&text);
    }
    size_t padding = room > width ? room - width : 0;
    if (!*text) {
        return spaces + padding;
    }
    size_t before = style == COLUMN_RIGHT || style == COLUMN_SPARE ? padding : 0;
    print("%*s%s%s", (int)(spaces + before), "", cuts ? ellipsis : "", text);
    return padding - before;
}

void table_print(const table *subject) {
    size_t widths[TABLE_MOST_COLUMNS];
    size_t total = measure_columns(subject, widths);
    size_t room = terminal_columns();
    if (total > room) {
        size_t excess = drop_columns(subject, COLUMN_ORNAMENT, widths, total - room);
        shrink_columns(subject, widths, drop_columns(subject, COLUMN_SPARE, widths, excess));
    }
    for (size_t i = 0; i < subject->row_count; i++) {
        size_t spaces = (size_t)subject->indent;
        for (size_t column = 0; column < TABLE_MOST_COLUMNS; column++) {
            if (widths[column] > 0) {
                spaces =
                    GAP + print_cell(or_empty(subject->rows[i].cells[column]), spaces,
                                     widths[column], subject->styles[column], room != SIZE_MAX);
            }
        }
        print("\n");
    }
}

const char *table_bar(tfpb_arena *arena, double share) {
    static const char full[] = "██████████";
    static const char *const eighths[] = {"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"};
    int length = (int)(share * BAR_WIDTH * 8 + 0.5);
    if (!locale_is_utf8()) {
        return tfpb_arena_printf(arena, "%.*s", (length + 4) / 8, "##########");
    }
    int block_size = (int)strlen(full) / BAR_WIDTH;
    return tfpb_arena_printf(arena, "%.*s%s", length / 8 * block_size, full, eighths[length % 8]);
}
