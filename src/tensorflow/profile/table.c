#include "tensorflow/profile/table.h"

/* Any order will do, and sizes are the quickest to compare. */
static int compare_keys(const tfpb_table_key *left, const tfpb_table_key *right) {
    int order = 0;
    for (int i = 0; order == 0 && i < TFPB_KEY_PARTS; i++) {
        tfpb_span a = left->parts[i];
        tfpb_span b = right->parts[i];
        if (a.size != b.size) {
            return a.size < b.size ? -1 : 1;
        }
        order = a.size > 0 ? memcmp(a.data, b.data, a.size) : 0;
    }
    return order;
}

static tfpb_table_entry *new_entry(tfpb_table *table, const tfpb_table_key *key) {
    tfpb_table_entry *entry = tfpb_arena_alloc(table->arena, sizeof *entry);
    void *value = tfpb_arena_alloc(table->arena, table->value_size);
    if (!entry || !value) {
        return NULL;
    }
    memset(value, 0, table->value_size);
    *entry = (tfpb_table_entry){.previous = table->last, .level = 1, .key = *key, .value = value};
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

/* Keeps a left child below its parent's level, and a right grandchild below its grandparent's. */
static tfpb_table_entry *rebalance(tfpb_table_entry *top) {
    tfpb_table_entry *left = top->left;
    if (left && left->level == top->level) {
        top->left = left->right;
        left->right = top;
        top = left;
    }
    tfpb_table_entry *right = top->right;
    if (right && right->right && right->right->level == top->level) {
        top->right = right->left;
        right->left = top;
        right->level++;
        top = right;
    }
    return top;
}

static void *find_or_add(tfpb_table *table, tfpb_table_entry **link, const tfpb_table_key *key) {
    tfpb_table_entry *entry = *link;
    if (!entry) {
        *link = new_entry(table, key);
        return *link ? (*link)->value : NULL;
    }
    int order = compare_keys(key, &entry->key);
    if (order == 0) {
        return entry->value;
    }
    void *value = find_or_add(table, order < 0 ? &entry->left : &entry->right, key);
    *link = rebalance(entry);
    return value;
}

void *tfpb_table_find(const tfpb_table *table, tfpb_table_key key) {
    for (const tfpb_table_entry *entry = table->root; entry;) {
        int order = compare_keys(&key, &entry->key);
        if (order == 0) {
            return entry->value;
        }
        entry = order < 0 ? entry->left : entry->right;
    }
    return NULL;
}

void *tfpb_table_mut(tfpb_table *table, tfpb_table_key key) {
    return find_or_add(table, &table->root, &key);
}
