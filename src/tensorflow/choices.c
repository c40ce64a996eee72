#include "tensorflow/choices.h"

#include <string.h>

void tfpb_choices_append(tfpb_choices *choices, const char *text) {
    static const char ellipsis[] = "...";
    if (choices->is_full) {
        return;
    }
    size_t room = sizeof choices->text - sizeof ellipsis - choices->length;
    if (strnlen(text, room + 1) > room) {
        choices->is_full = true;
        text = ellipsis;
    }
    size_t length = strlen(text);
    memcpy(choices->text + choices->length, text, length + 1);
    choices->length += length;
}

void tfpb_choices_add(tfpb_choices *choices, const char *name) {
    bool is_first = choices->length == 0 || choices->text[choices->length - 1] == '{';
    tfpb_choices_append(choices, is_first ? "\"" : ", \"");
    tfpb_choices_append(choices, name ? name : "");
    tfpb_choices_append(choices, "\"");
}

const char *tfpb_choices_text(const tfpb_choices *choices) {
    return choices->length ? choices->text : "none";
}
