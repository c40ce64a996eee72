/* What show prints of a graph, and of any other message. Each prints JSON's members, after a comma,
 * or else paragraphs whose lists have up to `limit` items. */
#ifndef CLI_COMMANDS_SHOW_PARTS_H
#define CLI_COMMANDS_SHOW_PARTS_H

#include <tfpb/summary.h>

#include "cli/job.h"

/* `hides_ends` leaves the inputs and outputs out of the text. */
void show_graph(const job *work, const tfpb_graph_summary *summary, size_t limit, bool hides_ends);

/* The levels of an outline that show_outline may need. */
enum {
    OUTLINE_LEVELS = 5
};

void show_outline(const job *work, const tfpb_outline *top, size_t limit);

#endif
