#include "suite.h"

#include <getopt.h>
#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>

static const char usage[] =
    "Usage: bench [OPTION]... [TYPE=FILE]...\n"
    "Times tfpb beside its peers. Run it from the project's root; see bench/README.md.\n"
    "  -o, --operation LIST  only these tables, such as parse,'json-*'\n"
    "  -w, --workload LIST   only these workloads, such as graph,'packed*'\n"
    "  -s, --side LIST       only these sides, such as tfpb,upb\n"
    "  -t, --seconds N       CPU time for each side in each cell (0.04)\n"
    "  -f, --folder DIR      the workloads in DIR/index.tsv instead of the standard ones\n"
    "  -c, --corpus DIR      where the standard workloads are (../shared/corpus)\n";

static double parse_seconds(const char *text) {
    char *end = NULL;
    double seconds = strtod(text, &end);
    REQUIRE(end != text && *end == '\0' && seconds >= 0 && seconds <= 3600,
            "--seconds takes a number from 0 to 3600, not '%s'", text);
    return seconds;
}

static void read_arguments(settings *run, int argc, char **argv) {
    static const struct option options[] = {
        {"operation", required_argument, NULL, 'o'},
        {"workload", required_argument, NULL, 'w'},
        {"side", required_argument, NULL, 's'},
        {"seconds", required_argument, NULL, 't'},
        {"folder", required_argument, NULL, 'f'},
        {"corpus", required_argument, NULL, 'c'},
        {"help", no_argument, NULL, 'h'},
        {0},
    };
    const char *corpus = "../shared/corpus";
    for (int letter; (letter = getopt_long(argc, argv, "o:w:s:t:f:c:h", options, NULL)) != -1;) {
        switch (letter) {
        case 'o':
            run->operations = optarg;
            break;
        case 'w':
            run->cells = optarg;
            break;
        case 's':
            run->sides = optarg;
            break;
        case 't':
            run->seconds = parse_seconds(optarg);
            break;
        case 'f':
            run->folder = optarg;
            add_folder_workloads(&run->workloads, optarg);
            break;
        case 'c':
            corpus = optarg;
            break;
        default:
            fputs(usage, letter == 'h' ? stdout : stderr);
            exit(letter == 'h' ? 0 : 2);
        }
    }
    for (int i = optind; i < argc; i++) {
        add_file_workload(&run->workloads, argv[i]);
    }
    if (run->workloads.count == 0) {
        run->folder = corpus;
        run->is_standard = true;
        add_standard_workloads(&run->workloads, corpus);
    }
}

/* glibc raises these thresholds to these limits as a process frees large blocks. Starting there
 * makes a cell's result independent of the cells before it. */
static void settle_malloc(void) {
    mallopt(M_MMAP_THRESHOLD, 32 << 20);
    mallopt(M_TRIM_THRESHOLD, 64 << 20);
}

int main(int argc, char **argv) {
    settings run = {.seconds = 0.04};
    settle_malloc();
    read_arguments(&run, argc, argv);
    run_operations(&run);
    run_memory(&run);
    run_commands(&run);
    if (run.folder) {
        run_records(&run);
    }
    if (run.is_standard) {
        run_aliasing(&run);
        run_building(&run);
        run_scaling(&run);
    }
    REQUIRE(print_summary(), "the filters match nothing; bench/README.md lists the names");
    free_workloads(&run.workloads);
    REQUIRE(fflush(stdout) == 0 && !ferror(stdout), "cannot write the results");
    return 0;
}
