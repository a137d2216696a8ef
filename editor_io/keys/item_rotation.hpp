/// Early Felgo files have no `angle`. They aim by the `rotation` of the whole QML item, so their gravity and their box
/// of births are in turned axes: a fountain is rotation 270 with gravity to the left. Only the item turns on a
/// y-down screen. Within it y is up, as in cocos2d: snow has a negative gravity. Other files are left alone.
#pragma once

#include <mote/document.hpp>

#include "tree/node.hpp"

namespace mote::io {

/// Into the effect's axes. The box stays upright, so it turns by the nearest quarter.
void apply_item_rotation(const Node& root, EmitterDef& first);
/// Back into the file's.
void undo_item_rotation(const Node& root, EmitterDef& first);

}  // namespace mote::io
