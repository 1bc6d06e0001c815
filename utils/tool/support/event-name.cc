// SPDX-License-Identifier: GPL-2.0-only

#include "event-name.h"

#include "symbols.h"

#include <boost/core/demangle.hpp>
#include <regex>
#include <sys/stat.h>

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

std::string
Demangled(const std::string& mangled)
{
    static const std::regex noise(
        R"(ns3::|\(anonymous namespace\)::|std::__cxx11::|\[abi:\w+\]| const&| (?=>))");
    return std::regex_replace(boost::core::demangle(mangled.c_str()), noise, "");
}

std::string
WithLambdaInWords(const std::string& name)
{
    static const std::regex lambda(
        R"(^([^(]*)(?:\(.*\))?(?: const)?::\{lambda.*#(\d+)\}(?:::_FUN.*)?$)");
    return std::regex_replace(name, lambda, "lambda $2 in $1");
}

const Symbols&
SymbolsOf(const EventIdentity& identity)
{
    static std::map<std::pair<std::string, int64_t>, Symbols> files;
    const auto [file, isNew] = files.try_emplace({identity.file.data(), identity.fileTime});
    if (struct stat status = {};
        isNew && stat(identity.file.data(), &status) == 0 && status.st_mtime == identity.fileTime)
    {
        file->second = ReadSymbols(identity.file.data());
    }
    return file->second;
}

/// Mangled, or empty. A virtual function is the one named in the call to Schedule, not an override.
std::string
SymbolOf(const EventIdentity& identity, const std::string& typeName)
{
    const Symbols& symbols = SymbolsOf(identity);
    if (identity.kind == EventIdentity::FUNCTION)
    {
        const auto found = symbols.byAddress.find(identity.place);
        return found != symbols.byAddress.end() ? found->second : "";
    }
    const std::string owner = typeName.substr(0, typeName.find("::*"));
    // The class's own name stands unchanged in a mangled one, which spares most demangling.
    const std::string outer = owner.substr(0, owner.find('<'));
    const std::string word = outer.substr(outer.rfind(':') + 1);
    for (const auto& [vtable, functions] : symbols.vtables)
    {
        if (identity.place < functions.size() && vtable.find(word) != std::string::npos &&
            Demangled(vtable) == "vtable for " + owner)
        {
            return functions[identity.place] != "__cxa_pure_virtual" ? functions[identity.place]
                                                                     : "";
        }
    }
    return "";
}

} // namespace

std::string
EventName(const EventIdentity& identity)
{
    std::string typeName = ReadableEventName(identity.type.data());
    const std::string symbol =
        identity.kind == EventIdentity::TYPE_ONLY ? "" : SymbolOf(identity, typeName);
    if (symbol.empty())
    {
        return typeName;
    }
    // The demangler would read a short C name, such as "f", as a type.
    const std::string name =
        symbol.rfind("_Z", 0) == 0 ? WithLambdaInWords(Demangled(symbol)) : symbol;
    return name.substr(0, FindOutsideBrackets(name, 0, "("));
}

std::string
ReadableEventName(const char* mangled)
{
    std::string name = Demangled(mangled);

    // ns-3's event classes are local to MakeEvent, whose first parameter is what will be called.
    if (const size_t maker = name.find("MakeEvent"); maker != std::string::npos)
    {
        const size_t first = std::min(FindOutsideBrackets(name, maker, "(") + 1, name.size());
        name = name.substr(first, FindOutsideBrackets(name, first, ",)") - first);
    }
    if (const std::string_view bound = "std::_Bind_front<"; name.rfind(bound, 0) == 0)
    {
        name = name.substr(0, FindOutsideBrackets(name, bound.size(), ",>")).substr(bound.size());
    }
    static const std::regex bound(R"(^std::_Bind<([^(]*\([^()]*\*)\(.*\)(\)\(.*)>$)");
    static const std::regex member(R"(^[^(]*\(([^()]*::\*)\))");
    static const std::regex function(R"(^[^(]*\(\*\))");
    name = std::regex_replace(WithLambdaInWords(name), bound, "$1$2");
    name = std::regex_replace(name, member, "$1");
    return std::regex_replace(name, function, "function");
}

} // namespace ns3::fastcalendar
