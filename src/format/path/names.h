/* What an element of a list of messages is called, as in `node["conv1"]`. */
#ifndef TFPB_FORMAT_PATH_NAMES_H
#define TFPB_FORMAT_PATH_NAMES_H

#include <tfpb/internal/storage.h>

/* Every path below a key repeats it, so a longer one is cut to this and followed by "...". */
enum {
    TFPB_LONGEST_KEY = 1024
};

typedef struct tfpb_naming {
    const tfpb_field *name; /* NULL if the elements have none */
    const tfpb_field *via;  /* the submessage that has the name, or NULL */
} tfpb_naming;

tfpb_naming tfpb_naming_of(const tfpb_field *list);

static inline const char *tfpb_name_of(tfpb_naming naming, const void *element) {
    if (naming.via) {
        element = tfpb_load_message(tfpb_slot(element, naming.via), naming.via);
    }
    return tfpb_load_string(tfpb_slot(element, naming.name));
}

static inline const void *tfpb_message_at(const void *message, const tfpb_field *list,
                                          size_t index) {
    return tfpb_load_message(tfpb_element(message, list, index), list);
}

#endif
