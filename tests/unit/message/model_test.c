/* Accessors mixed with edits by hand, on two messages, against plain arrays of numbers.
 *
 * In a list, the number n is the string "n". In a map, an entry has the key "n" and a value. */
#include <stdlib.h>
#include <tensorflow/core/framework/graph.tfpb.h>

#include "support/random_message.h"
#include "support/test.h"

enum {
    MOST = 1500,
    STEPS = 600,
};

typedef Tensorflow__NodeDef node_def;
typedef Tensorflow__NodeDef__AttrEntry entry;

typedef struct item {
    int key;
    int value;
} item;

typedef struct model {
    item items[2 * MOST];
    size_t count;
} model;

typedef struct side {
    node_def *node;
    model list;
    model map;
} side;

static generator dice;
static tfpb_arena *home;
static size_t size;

/* Check's own assertions make a system call even when they pass, which is too slow here. */
#define EXPECT(condition) ((condition) ? (void)0 : ck_abort_msg("%s, size %zu", #condition, size))

static char *text_of(int number) {
    return tfpb_arena_printf(home, "%04d", number);
}

static int number_of(const char *text) {
    return (int)strtol(text, NULL, 10);
}

static int any_number(void) {
    return (int)random_below(&dice, 2 * size + 3);
}

static void insert(model *into, size_t at, item added) {
    memmove(&into->items[at + 1], &into->items[at], (into->count++ - at) * sizeof added);
    into->items[at] = added;
}

static void erase(model *from, size_t at) {
    memmove(&from->items[at], &from->items[at + 1], (--from->count - at) * sizeof(item));
}

static item *last_with(model *map, int key) {
    for (size_t i = map->count; i-- > 0;) {
        if (map->items[i].key == key) {
            return &map->items[i];
        }
    }
    return NULL;
}

static item *put(model *map, int key) {
    if (!last_with(map, key)) {
        insert(map, map->count, (item){key, 0});
    }
    return last_with(map, key);
}

static bool drop_key(model *map, int key) {
    bool was_there = last_with(map, key) != NULL;
    while (last_with(map, key)) {
        erase(map, (size_t)(last_with(map, key) - map->items));
    }
    return was_there;
}

static void use_list_accessor(side *at, const side *other) {
    node_def *node = at->node;
    model *list = &at->list;
    item added = {any_number(), 0};
    size_t index = random_below(&dice, list->count);
    size_t choice = random_below(&dice, list->count ? 7 : 4);
    if (choice == 0) {
        EXPECT(tensorflow__node_def__add_input(home, node, text_of(added.key)));
        insert(list, list->count, added);
    } else if (choice == 1) {
        EXPECT(tensorflow__node_def__insert_input(home, node, index, text_of(added.key)));
        insert(list, index, added);
    } else if (choice == 2) {
        size_t count = other->list.count < 5 ? other->list.count : 5;
        EXPECT(tensorflow__node_def__add_many_input(
            home, node, (const char *const *)other->node->input, count));
        for (size_t i = 0; i < count; i++) {
            insert(list, list->count, other->list.items[i]);
        }
    } else if (choice == 3) {
        EXPECT(
            tensorflow__node_def__reserve_input(home, node, list->count + random_below(&dice, 20)));
    } else if (choice == 4) {
        EXPECT(tensorflow__node_def__set_input(home, node, index, text_of(added.key)));
        list->items[index] = added;
    } else {
        EXPECT(tensorflow__node_def__remove_input(node, index));
        erase(list, index);
    }
}

/* These may reorder the entries, so the model takes the new order once it has checked the keys. */
static void follow_order(side *at) {
    model ordered = {.count = at->node->n_attr};
    for (size_t i = 0; i < ordered.count; i++) {
        ordered.items[i] =
            (item){number_of(at->node->attr[i]->key), (int)at->node->attr[i]->value->i};
    }
    for (int key = 0; key < (int)(2 * size + 3); key++) {
        const item *expected = last_with(&at->map, key);
        const item *found = last_with(&ordered, key);
        EXPECT(expected ? found && found->value == expected->value : !found);
    }
    at->map = ordered;
}

static void use_index(side *at) {
    tfpb_map_index *index = tensorflow__node_def__index_attr(home, at->node);
    for (int i = 0; i < 12; i++) {
        int key = any_number();
        const entry *found = tensorflow__node_def__lookup_attr(index, text_of(key));
        EXPECT(found ? found->value->i == last_with(&at->map, key)->value
                     : !last_with(&at->map, key));
        if (random_one_in(&dice, 2)) {
            EXPECT(tensorflow__node_def__indexed_remove_attr(at->node, index, text_of(key)) ==
                   drop_key(&at->map, key));
        } else if (random_one_in(&dice, 2)) {
            tensorflow__attr_value__set_i(
                tensorflow__node_def__indexed_mut_attr(home, at->node, index, text_of(key)), i);
            put(&at->map, key)->value = i;
        } else {
            EXPECT(tensorflow__node_def__indexed_put_attr(home, at->node, index, text_of(key),
                                                          tensorflow__attr_value__default()));
            put(&at->map, key)->value = 0;
        }
    }
    follow_order(at);
}

static void use_map_accessor(side *at, const side *other) {
    int key = any_number();
    size_t choice = random_below(&dice, 24);
    const Tensorflow__AttrValue *found = tensorflow__node_def__get_attr(at->node, text_of(key));
    EXPECT(found ? found->i == last_with(&at->map, key)->value : !last_with(&at->map, key));
    if (choice == 0 && at->map.count < MOST) {
        EXPECT(tensorflow__node_def__put_all_attr(home, at->node, other->node));
        for (size_t i = 0; i < other->map.count; i++) {
            put(&at->map, other->map.items[i].key)->value = other->map.items[i].value;
        }
        follow_order(at);
    } else if (choice == 1) {
        use_index(at);
    } else if (choice < 8) {
        Tensorflow__AttrValue *value = tensorflow__node_def__mut_attr(home, at->node, text_of(key));
        EXPECT(value->i == put(&at->map, key)->value);
        tensorflow__attr_value__set_i(value, put(&at->map, key)->value = any_number());
    } else if (choice < 14) {
        Tensorflow__AttrValue *value = tensorflow__attr_value__new(home);
        tensorflow__attr_value__set_i(value, put(&at->map, key)->value = any_number());
        EXPECT(tensorflow__node_def__put_attr(home, at->node, text_of(key), value));
    } else {
        /* Nothing may be left in an arena that is about to go. */
        tfpb_arena *passing = tfpb_arena_new();
        EXPECT(tensorflow__node_def__remove_attr(passing, at->node, text_of(key)) ==
               drop_key(&at->map, key));
        tfpb_arena_free(passing);
    }
}

/* A list or a map as the struct has it. */
typedef struct view {
    void ***array;
    size_t *count;
    model *expected;
} view;

static view view_of(side *at, bool is_map) {
    ck_assert_ptr_nonnull(at->node);
    return is_map ? (view){(void ***)&at->node->attr, &at->node->n_attr, &at->map}
                  : (view){(void ***)&at->node->input, &at->node->n_input, &at->list};
}

static void swap(view at, size_t i, size_t j) {
    void *element = (*at.array)[i];
    item expected = at.expected->items[i];
    (*at.array)[i] = (*at.array)[j];
    at.expected->items[i] = at.expected->items[j];
    (*at.array)[j] = element;
    at.expected->items[j] = expected;
}

static void edit_by_hand(view at, view other, bool is_map) {
    size_t index = random_below(&dice, *at.count);
    size_t choice = random_below(&dice, *at.count ? 7 : 2);
    if (choice == 0 && *other.count > 0) {
        void **longer = tfpb_arena_alloc_array(home, *at.count + 1, sizeof *longer);
        for (size_t i = 0; i < *at.count; i++) {
            longer[i] = (*at.array)[i];
        }
        longer[(*at.count)++] = (*other.array)[--*other.count];
        *at.array = longer;
        insert(at.expected, at.expected->count, other.expected->items[--other.expected->count]);
    } else if (choice == 1 && *other.count >= *at.count && random_one_in(&dice, 20)) {
        /* The other message keeps its pointer, with a count of 0. */
        *at.array = *other.array;
        *at.count = *other.count;
        *at.expected = *other.expected;
        *other.count = other.expected->count = 0;
    } else if (choice == 2) {
        swap(at, index, random_below(&dice, *at.count));
    } else if (choice == 3) {
        at.expected->count = --*at.count;
    } else if (choice == 4) {
        at.expected->items[index].key = any_number();
        *(is_map ? &((entry *)(*at.array)[index])->key : (char **)&(*at.array)[index]) =
            text_of(at.expected->items[index].key);
    } else if (choice == 5) {
        for (size_t i = 1; i < *at.count; i++) {
            for (size_t j = i; j > 0 && at.expected->items[j].key < at.expected->items[j - 1].key;
                 j--) {
                swap(at, j, j - 1);
            }
        }
    }
}

static void compare(const side *at) {
    const node_def *node = at->node;
    EXPECT(tensorflow__node_def__count_input(node) == at->list.count &&
           tensorflow__node_def__count_attr(node) == at->map.count);
    for (size_t i = 0; i < at->list.count; i++) {
        EXPECT(number_of(tensorflow__node_def__get_input(node, i)) == at->list.items[i].key);
    }
    for (size_t i = 0; i < at->map.count; i++) {
        EXPECT(number_of(node->attr[i]->key) == at->map.items[i].key &&
               node->attr[i]->value->i == at->map.items[i].value);
    }
}

static void fill(side *at, node_def *node) {
    *at = (side){.node = node};
    for (int i = 0; i < (int)size; i++) {
        tensorflow__node_def__add_input(home, node, text_of(i));
        insert(&at->list, at->list.count, (item){i, 0});
        tensorflow__attr_value__set_i(tensorflow__node_def__mut_attr(home, node, text_of(i)),
                                      put(&at->map, i)->value = i);
    }
}

static const size_t sizes[] = {0, 1, 4, 8, 9, 33, 100, 1000};

/* Both nodes are in one graph, so that in an edit their parts may change places. */
START_TEST(accessors_and_hands_agree_with_arrays) {
    static side sides[2];
    bool is_edit = _i % 2 == 1;
    size = sizes[_i / 2];
    dice = (generator){.state = (uint64_t)_i};
    home = arena;
    Tensorflow__GraphDef *graph = tensorflow__graph_def__new(arena);
    fill(&sides[0], tensorflow__graph_def__add_node(arena, graph));
    fill(&sides[1], tensorflow__graph_def__add_node(arena, graph));
    graph = is_edit ? tensorflow__graph_def__heap_copy(NULL, graph) : graph;
    sides[0].node = graph->node[0];
    sides[1].node = graph->node[1];

    for (int round = 0; round < 6; round++) {
        home = is_edit ? tfpb_edit_begin(graph, NULL) : arena;
        for (int step = 0; step < STEPS / 6; step++) {
            size_t which = random_below(&dice, 2);
            bool is_map = random_one_in(&dice, 2);
            if (random_one_in(&dice, 2)) {
                edit_by_hand(view_of(&sides[which], is_map), view_of(&sides[!which], is_map),
                             is_map);
            } else {
                (is_map ? use_map_accessor : use_list_accessor)(&sides[which], &sides[!which]);
            }
            compare(&sides[0]);
            compare(&sides[1]);
        }
        EXPECT(!is_edit || tfpb_edit_end(home, NULL));
        ProtobufCBinaryData bytes = tensorflow__graph_def__serialize(arena, graph, NULL);
        const Tensorflow__GraphDef *again =
            tensorflow__graph_def__parse(arena, bytes.data, bytes.len, NULL);
        EXPECT(tensorflow__graph_def__equal(graph, again) &&
               tensorflow__graph_def__hash(graph) == tensorflow__graph_def__hash(again));
    }
    if (is_edit) {
        tensorflow__graph_def__free_unpacked(graph, NULL);
    }
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("message/model");
    TCase *tests = add_case(suite, "model");
    tcase_add_loop_test(tests, accessors_and_hands_agree_with_arrays, 0, 2 * LENGTH_OF(sizes));
    return suite;
}
