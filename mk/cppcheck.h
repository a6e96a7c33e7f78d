/* cppcheck reads no system headers, and cannot parse a loop that it takes for a call. */
#define json_object_foreach(object, key, value) while (next_member(object, &(key), &(value)))
#define json_array_foreach(array, index, value) while (next_item(array, &(index), &(value)))
