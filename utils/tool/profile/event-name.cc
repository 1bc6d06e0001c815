// SPDX-License-Identifier: GPL-2.0-only

#include "event-name.h"

#include <boost/core/demangle.hpp>
#include <regex>

namespace ns3::fastcalendar
{
namespace
{

/// The first of `wanted` from `at` on that is inside no brackets, or the end.
size_t
FindOutsideBrackets(const std::string& text, size_t at, std::string_view wanted)
{
    for (int depth = 0; at < text.size(); ++at)
    {
        if (depth == 0 && wanted.find(text[at]) != std::string_view::npos)
        {
            break;
        }
        depth += static_cast<int>(text[at] == '<' || text[at] == '(' || text[at] == '{');
        depth -= static_cast<int>(text[at] == '>' || text[at] == ')' || text[at] == '}');
    }
    return at;
}

} // namespace

std::string
ReadableEventName(const char* mangled)
{
    static const std::regex noise(
        R"(ns3::|\(anonymous namespace\)::|std::__cxx11::| const&| (?=>))");
    std::string name = std::regex_replace(boost::core::demangle(mangled), noise, "");

    // ns-3's event classes are local to MakeEvent, whose first parameter is what will be called.
    if (const size_t maker = name.find("MakeEvent"); maker != std::string::npos)
    {
        const size_t first = std::min(FindOutsideBrackets(name, maker, "(") + 1, name.size());
        name = name.substr(first, FindOutsideBrackets(name, first, ",)") - first);
    }
    static const std::regex member(R"(^[^(]*\(([^()]*::\*)\))");
    static const std::regex function(R"(^[^(]*\(\*\))");
    static const std::regex lambda(R"(^([^(]*)(?:\(.*\))?(?: const)?::\{lambda.*#(\d+)\}$)");
    name = std::regex_replace(name, lambda, "lambda $2 in $1");
    name = std::regex_replace(name, member, "$1");
    return std::regex_replace(name, function, "function");
}

} // namespace ns3::fastcalendar
