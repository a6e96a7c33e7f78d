#include "lib/show/parts.h"
