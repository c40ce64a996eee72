#include "cli/command.h"

void print_overview(const command *const *commands) {
    print("Usage: tfpb COMMAND [OPTION]... [FILE]...\n"
          "Reads, converts and explains TensorFlow's protobuf files.\n"
          "\n"
          "Commands:\n");
    for (; *commands; commands++) {
        print("  %-12s%s\n", (*commands)->name, (*commands)->summary);
    }
    print("\n"
          "Examples:\n"
          "  tfpb convert graph.pb\n"
          "  tfpb top --by op run_metadata.pb\n"
          "\n"
          "A FILE named - is standard input. The exit status is 0 for success, 1 where diff\n"
          "finds a difference, and 2 for any error.\n"
          "\n"
          "`tfpb COMMAND --help` lists a command's options, and `tfpb --version` prints the\n"
          "version.\n");
}

static void print_option(const option_spec *option) {
    char usage[64];
    snprintf(usage, sizeof usage, "%s --%s %s",
             option->letter ? (char[]){'-', option->letter, ',', '\0'} : "   ", option->name,
             or_empty(option->placeholder));
    print("  %-34s%s\n", usage, option->help);
}

void print_command_help(const command *subject) {
    print("Usage: tfpb %s %s\n%s.\n\n%s\nOptions:\n", subject->name, subject->synopsis,
          subject->summary, subject->details);
    for (const option_spec *const *option = subject->options; *option; option++) {
        print_option(*option);
    }
    print_option(&help_option);
    print("\nExamples:\n%s", subject->examples);
}
