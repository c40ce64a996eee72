#include "message/unknown_order.h"

#include <stdlib.h>

#include "core/unknown.h"

/* A position is an index in a message, or an offset in a group. This reads the field at one and
 * moves on; false at the end. */
static bool read_at(const tfpb_unknown_order *order, size_t *position, tfpb_unknown_field *field) {
    if (!order->group) {
        if (*position == tfpb_unknown_count(order->message)) {
            return false;
        }
        tfpb_code failure = tfpb_unknown_read(order->message, (*position)++, field);
        return !failure || tfpb_walk_fail(order->walk, failure);
    }
    const uint8_t *next = order->group->data + *position;
    bool is_read = tfpb_unknown_next(&next, order->group->data + order->group->size, field);
    *position = (size_t)(next - order->group->data);
    return is_read;
}

/* A rank is a field's number and then its position. 0 at the end. */
static uint64_t rank_at(const tfpb_unknown_order *order, size_t *position) {
    uint64_t start = *position;
    tfpb_unknown_field field;
    return read_at(order, position, &field) ? (uint64_t)field.number << 32 | start : 0;
}

static int compare_ranks(const void *left, const void *right) {
    return *(const uint64_t *)left < *(const uint64_t *)right ? -1 : 1;
}

tfpb_unknown_order tfpb_unknown_order_of(tfpb_walk *walk, const void *message,
                                         const tfpb_unknown_field *group) {
    tfpb_unknown_order order = {walk, message, group, 0, NULL, UINT64_MAX};
    for (size_t position = 0; rank_at(&order, &position);) {
        order.left++;
    }
    order.ranks = tfpb_arena_alloc_array(tfpb_walk_scratch(walk), order.left, sizeof *order.ranks);
    if (order.ranks) {
        for (size_t i = 0, position = 0; i < order.left; i++) {
            order.ranks[i] = rank_at(&order, &position);
        }
        qsort(order.ranks, order.left, sizeof *order.ranks, compare_ranks);
    }
    return order;
}

bool tfpb_unknown_order_next(tfpb_unknown_order *order, tfpb_unknown_field *field) {
    if (order->left == 0 || order->walk->failure) {
        return false;
    }
    order->left--;
    uint64_t best = order->ranks ? order->ranks[order->left] : 0;
    size_t position = 0;
    for (uint64_t rank; !order->ranks && (rank = rank_at(order, &position));) {
        best = rank < order->last_rank && rank > best ? rank : best;
    }
    order->last_rank = best;
    position = (uint32_t)best;
    return read_at(order, &position, field);
}
