// Makes docs/keys.md from the table of parameters, and checks that the page is current.
#include <algorithm>
#include <cstdlib>
#include <mote/parameters.hpp>
#include <sstream>

#include "io/samples.hpp"

namespace mote::test {
namespace {

constexpr std::string_view kPreamble = R"(# Keys

Every parameter that an effect file can hold. Units are seconds, pixels and degrees, with y up, and letter case does not
matter. The last column says who else reads a key: *cocos* is cocos2d-x, *editors* marks keys that some editors write
and cocos2d-x ignores, and the rest are mote's own. A key marked ↕ changes sign in a y-down file, as does a vortex's
`strength`. A file that holds a key marked (v2) says `moteVersion` 2, which saving writes for you.
[Formats](formats.md) has the keys that describe the file itself, such as `textureImageData`.

This page is made from the parameter table: `MOTE_UPDATE_DOCS=1 ctest --test-dir build -R KeyReference` rewrites it.
)";

std::string values_cell(const Parameter& parameter) {
  std::ostringstream cell;
  const Range allowed = parameter.allowed;
  constexpr double kBeyondUse = 1e6;
  if (parameter.type == ParameterType::list) return "list of [entries](#entries-of-lists)";
  if (parameter.type == ParameterType::boolean) return "true, false";
  if (parameter.type == ParameterType::text) return "text";
  for (const Choice& choice : parameter.choices) {
    cell << (cell.tellp() > 0 ? ", " : "");
    if (parameter.origin != Origin::mote) cell << choice.number << ' ';
    cell << '`' << choice.name << '`';
  }
  if (parameter.type == ParameterType::choice) return cell.str();
  cell << (!parameter.unit.empty()                    ? parameter.unit
           : parameter.type == ParameterType::integer ? "whole number"
                                                      : "number");
  if (allowed.min > -kBeyondUse) cell << ", from " << allowed.min;
  if (allowed.max < kBeyondUse) cell << " to " << allowed.max;
  return cell.str();
}

std::string default_cell(const Parameter& parameter) {
  if (parameter.type == ParameterType::list || parameter.type == ParameterType::text) return "empty";
  const Value value = parameter.default_value();
  if (const auto* on = std::get_if<bool>(&value)) return *on ? "true" : "false";
  for (const Choice& choice : parameter.choices) {
    if (parameter.origin == Origin::mote && choice.number == std::get<double>(value))
      return '`' + std::string(choice.name) + '`';
  }
  std::ostringstream cell;
  cell << std::get<double>(value);
  return cell.str();
}

void write_row(std::ostream& page, const Parameter& parameter) {
  page << "| `" << parameter.key << (parameter.mirrored ? "` ↕" : "`");
  if (parameter.version > 1) page << " (v" << parameter.version << ')';
  page << " | " << values_cell(parameter) << " | " << default_cell(parameter) << " | " << parameter.help << " |";
}

std::string key_reference() {
  std::ostringstream page;
  page << kPreamble;
  EffectDef effect;
  std::string_view group;
  std::vector<const Parameter*> lists;
  for (const Field& field : fields_of(effect)) {
    const Parameter& parameter = field.parameter();
    if (std::exchange(group, parameter.group) != parameter.group) {
      page << "\n## " << group << "\n\n| key | values | default | meaning | read by |\n|---|---|---|---|---|\n";
    }
    write_row(page, parameter);
    page << (parameter.origin == Origin::cocos     ? " cocos |\n"
             : parameter.origin == Origin::editors ? " editors |\n"
                                                   : " |\n");
    if (parameter.type == ParameterType::list && parameter.key != kExtraEmittersKey) lists.push_back(&parameter);
  }

  page << "\n## Entries of lists\n\nA list is an array of dicts. A path such as `forces[0].strength` names a key of "
          "one entry.\n";
  while (!lists.empty()) {
    const std::span<const Parameter> items = lists.front()->items;
    const char* separator = "\n### ";
    std::erase_if(lists, [&](const Parameter* list) {
      if (list->items.data() == items.data()) page << std::exchange(separator, ", ") << list->key;
      return list->items.data() == items.data();
    });
    page << "\n\n| key | values | default | meaning |\n|---|---|---|---|\n";
    for (const Parameter& item : items) {
      write_row(page, item);
      page << '\n';
    }
  }
  return page.str();
}

TEST(KeyReference, IsCurrent) {
  const std::string path = MOTE_SOURCE_DIR "/docs/keys.md";
  if (std::getenv("MOTE_UPDATE_DOCS") != nullptr) must(write_file(path, key_reference()));
  EXPECT_TRUE(must(read_file(path)) == key_reference()) << "docs/keys.md is stale; run this with MOTE_UPDATE_DOCS=1";
}

}  // namespace
}  // namespace mote::test
