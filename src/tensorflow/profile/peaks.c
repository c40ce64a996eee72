/* Each allocator's highest peak over a profile's runs. */
#include "tensorflow/profile/profile.h"

#include <stdlib.h>

static bool intern_block(tfpb_table *copies, tfpb_arena *home, tfpb_block *block) {
    return tfpb_intern(copies, home, &block->caller) && tfpb_intern(copies, home, &block->name) &&
           tfpb_intern(copies, home, &block->shape);
}

static void move_block(tfpb_block **from, tfpb_block **to) {
    tfpb_block *block = *from;
    *from = block->next;
    block->next = *to;
    *to = block;
}

/* The blocks of an outdone peak are used again, so that the profile does not grow with its runs. */
static bool replace_blocks(tfpb_profile *profile, tfpb_block **kept, const tfpb_block *blocks) {
    while (*kept) {
        move_block(kept, &profile->spare_blocks);
    }
    for (const tfpb_block *block = blocks; block; block = block->next) {
        tfpb_block *copy = profile->spare_blocks;
        profile->spare_blocks = copy ? copy->next : NULL;
        copy = copy ? copy : tfpb_arena_alloc(profile->arena, sizeof *copy);
        if (!copy) {
            return false;
        }
        *copy = *block;
        move_block(&copy, kept);
        if (!intern_block(&profile->texts, profile->arena, *kept)) {
            return false;
        }
    }
    return true;
}

bool tfpb_profile_keep_peaks(tfpb_profile *profile, const tfpb_run *run) {
    for (const tfpb_entry *entry = run->peaks.first; entry; entry = entry->next) {
        const tfpb_allocator_peak *peak = tfpb_value_of(entry);
        uint64_t bytes = tfpb_larger(peak->bytes, peak->traced_bytes);
        tfpb_span name = entry->key.parts[0];
        if (bytes == 0) {
            continue;
        }
        tfpb_allocator_peak *kept = tfpb_intern(&profile->texts, profile->arena, &name)
                                        ? tfpb_table_mut(&profile->peaks, TFPB_KEY(name))
                                        : NULL;
        if (!kept) {
            return false;
        }
        if (bytes > kept->bytes ||
            (bytes == kept->bytes && peak->traced_bytes > kept->traced_bytes)) {
            kept->bytes = bytes;
            kept->traced_bytes = peak->traced_bytes;
            if (!replace_blocks(profile, &kept->blocks, peak->blocks)) {
                return false;
            }
        }
    }
    return true;
}

static int compare_tensors(const void *left, const void *right) {
    const tfpb_live_tensor *a = left;
    const tfpb_live_tensor *b = right;
    int order = tfpb_compare_amounts(b->bytes, a->bytes);
    order = order ? order : strcmp(a->name, b->name);
    order = order ? order : strcmp(a->caller, b->caller);
    return order ? order : strcmp(a->shape, b->shape);
}

static int compare_peaks(const void *left, const void *right) {
    const tfpb_peak *a = left;
    const tfpb_peak *b = right;
    int order = tfpb_compare_amounts(b->bytes, a->bytes);
    return order ? order : strcmp(a->allocator, b->allocator);
}

static bool list_peak(tfpb_arena *arena, tfpb_table *copies, const tfpb_entry *entry,
                      tfpb_peak *peak) {
    const tfpb_allocator_peak *kept = tfpb_value_of(entry);
    size_t count = 0;
    for (const tfpb_block *block = kept->blocks; block; block = block->next) {
        count++;
    }
    tfpb_span name = entry->key.parts[0];
    tfpb_live_tensor *tensors = tfpb_arena_alloc_array(arena, count, sizeof *tensors);
    if (!tensors || !tfpb_intern(copies, arena, &name)) {
        return false;
    }
    *peak = (tfpb_peak){.allocator = name.data,
                        .bytes = kept->bytes,
                        .traced_bytes = kept->traced_bytes,
                        .tensors = tensors};
    for (const tfpb_block *block = kept->blocks; block; block = block->next) {
        tfpb_block copy = *block;
        if (!intern_block(copies, arena, &copy)) {
            return false;
        }
        tensors[peak->tensor_count++] = (tfpb_live_tensor){.caller = copy.caller.data,
                                                           .name = copy.name.data,
                                                           .shape = copy.shape.data,
                                                           .dtype = copy.dtype,
                                                           .bytes = copy.bytes};
    }
    qsort(tensors, count, sizeof *tensors, compare_tensors);
    return true;
}

const tfpb_peaks *tfpb_profile_peaks(tfpb_arena *arena, const tfpb_profile *profile,
                                     tfpb_error *error) {
    if (!tfpb_check_profile(profile, error)) {
        return NULL;
    }
    tfpb_table copies = TFPB_TABLE(tfpb_arena_new_scratch(arena), char *);
    tfpb_peaks *peaks = tfpb_arena_alloc(arena, sizeof *peaks);
    tfpb_peak *items = tfpb_arena_alloc_array(arena, profile->peaks.count, sizeof *items);
    bool ok = peaks && items;
    size_t count = 0;
    for (const tfpb_entry *entry = profile->peaks.first; ok && entry; entry = entry->next) {
        ok = list_peak(arena, &copies, entry, &items[count++]);
    }
    tfpb_arena_free(copies.arena);
    if (!ok) {
        fail_memory(error);
        return NULL;
    }
    qsort(items, count, sizeof *items, compare_peaks);
    *peaks = (tfpb_peaks){.items = items, .count = count};
    tfpb_error_clear(error);
    return peaks;
}
