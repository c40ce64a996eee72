/* Type checks for the functions that take one of several messages as a `void *`. */
#ifndef TFPB_ONE_OF_H
#define TFPB_ONE_OF_H

#include <tfpb/base.h>

/* TFPB_ONE_OF(pointer, EACH) is `pointer`, and compiles only if that is NULL, a `void *`, or points
 * to one of the types for which the macro EACH(X) gives X(Type). Before C11, nothing is checked. */
#ifdef __cplusplus

extern "C++" {
template <typename... Types> struct tfpb_one_of {
    template <typename Type> struct only {};
    struct set : only<Types>... {};
    template <typename Type> static Type *pass(Type *pointer, const only<Type> & = set()) {
        return pointer;
    }
    template <typename Type>
    static const Type *pass(const Type *pointer, const only<Type> & = set()) {
        return pointer;
    }
    static void *pass(decltype(nullptr)) {
        return nullptr;
    }
};
}
#define TFPB_AS_ARGUMENT_(Type) , Type
#define TFPB_ONE_OF(pointer, EACH) (tfpb_one_of<void EACH(TFPB_AS_ARGUMENT_)>::pass(pointer))

#elif __STDC_VERSION__ >= 201112L

#define TFPB_AS_CHOICE_(Type) , Type * : 0, const Type * : 0
#define TFPB_ONE_OF(pointer, EACH)                                                                 \
    ((void)_Generic((pointer)TFPB_AS_CHOICE_(void) EACH(TFPB_AS_CHOICE_)), (pointer))

#else

#define TFPB_ONE_OF(pointer, EACH) (pointer)

#endif

#endif
