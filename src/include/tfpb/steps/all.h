/* Everything that a generated .tfpb.c needs. */
#ifndef TFPB_STEPS_ALL_H
#define TFPB_STEPS_ALL_H

#include <tfpb/steps/absorb.h>
#include <tfpb/steps/clone.h>
#include <tfpb/steps/equal.h>
#include <tfpb/steps/hash.h>
#include <tfpb/steps/measure.h>
#include <tfpb/steps/parse.h>
#include <tfpb/steps/write.h>

#endif
