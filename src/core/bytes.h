#include <tfpb/internal/bytes.h>
