#include "tensorflow/profile_table.h"

#include <tensorflow/core/example/feature.tfpb.h>

/* A BytesList holds the parts apart, and the library can hash any message. */
static uint64_t hash_key(const tfpb_table_key *key) {
    ProtobufCBinaryData parts[TFPB_KEY_PARTS];
    for (int i = 0; i < TFPB_KEY_PARTS; i++) {
        parts[i] = tfpb_bytes_value(key->parts[i].data, key->parts[i].size).bytes;
    }
    Tensorflow__BytesList list = TENSORFLOW__BYTES_LIST__INIT;
    list.value = parts;
    list.n_value = TFPB_KEY_PARTS;
    return tensorflow__bytes_list__hash(&list);
}

static bool same_key(const tfpb_table_key *left, const tfpb_table_key *right) {
    for (int i = 0; i < TFPB_KEY_PARTS; i++) {
        size_t size = left->parts[i].size;
        if (size != right->parts[i].size ||
            (size > 0 && memcmp(left->parts[i].data, right->parts[i].data, size) != 0)) {
            return false;
        }
    }
    return true;
}

/* The link that holds the key's entry, or that would. */
static tfpb_table_entry **locate(tfpb_table *table, const tfpb_table_key *key, uint64_t hash) {
    tfpb_table_entry **link = &table->root;
    for (uint64_t path = hash; *link; path >>= 2) {
        if ((*link)->hash == hash && same_key(&(*link)->key, key)) {
            break;
        }
        link = &(*link)->children[path & 3];
    }
    return link;
}

static tfpb_table_entry *new_entry(tfpb_table *table, const tfpb_table_key *key, uint64_t hash) {
    tfpb_table_entry *entry = tfpb_arena_alloc(table->arena, sizeof *entry);
    void *value = tfpb_arena_alloc(table->arena, table->value_size);
    if (!entry || !value) {
        return NULL;
    }
    memset(value, 0, table->value_size);
    *entry = (tfpb_table_entry){.previous = table->last, .hash = hash, .key = *key, .value = value};
    for (int i = 0; i < TFPB_KEY_PARTS; i++) {
        tfpb_span *part = &entry->key.parts[i];
        part->data = part->size > 0 ? tfpb_arena_copy(table->arena, part->data, part->size) : "";
        if (!part->data) {
            return NULL;
        }
    }
    table->last = entry;
    table->count++;
    return entry;
}

void *tfpb_table_find(tfpb_table *table, tfpb_table_key key) {
    const tfpb_table_entry *entry = *locate(table, &key, hash_key(&key));
    return entry ? entry->value : NULL;
}

void *tfpb_table_mut(tfpb_table *table, tfpb_table_key key) {
    uint64_t hash = hash_key(&key);
    tfpb_table_entry **link = locate(table, &key, hash);
    if (!*link) {
        *link = new_entry(table, &key, hash);
    }
    return *link ? (*link)->value : NULL;
}
