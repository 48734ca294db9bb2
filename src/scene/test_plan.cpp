#include "scene/test_plan.hpp"

#include "param/codecs.hpp"

namespace fxreel {

void TestPlan::describe(Table& table) {
  table.add("times", times, "The moments to compare, in output time.")
      .unit(Unit::seconds)
      .within(0, limits::seconds)
      .otherwise("three");
}

}  // namespace fxreel
