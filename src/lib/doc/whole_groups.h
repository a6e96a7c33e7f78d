#include "lib/show/whole_groups.h"
