/* Everything that a generated .tfpb.c needs. */
#ifndef TFPB_INTERNAL_ALL_H
#define TFPB_INTERNAL_ALL_H

#include <tfpb/internal/build.h>
#include <tfpb/internal/clone.h>
#include <tfpb/internal/equal.h>
#include <tfpb/internal/measure.h>
#include <tfpb/internal/merge.h>
#include <tfpb/internal/parse.h>
#include <tfpb/internal/write.h>

#endif
