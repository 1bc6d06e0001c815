// SPDX-License-Identifier: GPL-2.0-only

#include "parameter.h"

#include <boost/algorithm/string/replace.hpp>
#include <cmath>

namespace ns3::fastcalendar::compare
{

std::vector<std::string>
SplitValues(const std::string& list)
{
    std::vector<std::string> values(1);
    for (size_t i = 0; i < list.size(); ++i)
    {
        if (list[i] == ',')
        {
            values.emplace_back();
            continue;
        }
        const bool escapes = list[i] == '\\' && (list[i + 1] == ',' || list[i + 1] == '\\');
        values.back() += list[escapes ? ++i : i];
    }
    return values;
}

Program
Substitute(Program program, const std::string& name, const std::string& value)
{
    const std::string mark = '{' + name + '}';
    bool found = false;
    for (std::string& word : program)
    {
        found = found || word.find(mark) != std::string::npos;
        boost::replace_all(word, mark, value);
    }
    if (!found)
    {
        throw std::runtime_error("--parameter-list needs " + mark + " in the program's arguments");
    }
    return program;
}

std::optional<double>
AsNumber(const std::string& value)
{
    char* end = nullptr;
    const double number = std::strtod(value.c_str(), &end);
    return !value.empty() && *end == '\0' && std::isfinite(number) ? std::optional(number)
                                                                   : std::nullopt;
}

} // namespace ns3::fastcalendar::compare
