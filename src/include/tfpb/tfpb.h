/* All of the generic API. Each generated .tfpb.h includes it. The helpers for particular
 * TensorFlow messages have their own headers, such as tfpb/tensor.h. */
#ifndef TFPB_TFPB_H
#define TFPB_TFPB_H

#include <string.h>

#include <tfpb/any.h>
#include <tfpb/arena.h>
#include <tfpb/base.h>
#include <tfpb/diff.h>
#include <tfpb/error.h>
#include <tfpb/failure.h>
#include <tfpb/field.h>
#include <tfpb/heap.h>
#include <tfpb/io.h>
#include <tfpb/json.h>
#include <tfpb/list.h>
#include <tfpb/map.h>
#include <tfpb/message.h>
#include <tfpb/path.h>
#include <tfpb/schema.h>
#include <tfpb/stream.h>
#include <tfpb/text.h>
#include <tfpb/type.h>
#include <tfpb/unknown.h>
#include <tfpb/value.h>
#include <tfpb/wire.h>

#endif
