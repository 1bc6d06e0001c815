// SPDX-License-Identifier: GPL-2.0-only

#include "symbols.h"

#include <algorithm>
#include <cstring>
#include <fcntl.h>
#include <gelf.h>
#include <unistd.h>

namespace ns3::fastcalendar
{
namespace
{

/// Calls `visit(header, data)` for each section of this type.
template <typename Visit>
void
ForEachSection(Elf* elf, GElf_Word type, Visit visit)
{
    for (Elf_Scn* section = nullptr; (section = elf_nextscn(elf, section)) != nullptr;)
    {
        if (GElf_Shdr header; gelf_getshdr(section, &header) != nullptr && header.sh_type == type)
        {
            visit(header, elf_getdata(section, nullptr));
        }
    }
}

std::string
NameOf(Elf* elf, const GElf_Shdr& table, const GElf_Sym& symbol)
{
    const char* const name = elf_strptr(elf, table.sh_link, symbol.st_name);
    return name != nullptr ? name : "";
}

/// The symbol that the loader will write at each address.
std::map<uint64_t, std::string>
Relocations(Elf* elf, std::map<uint64_t, std::string>& byAddress)
{
    std::map<uint64_t, std::string> targets;
    ForEachSection(elf, SHT_RELA, [&](const GElf_Shdr& header, Elf_Data* data) {
        Elf_Scn* const section = elf_getscn(elf, header.sh_link);
        GElf_Shdr table{};
        gelf_getshdr(section, &table);
        GElf_Rela entry;
        for (int i = 0; gelf_getrela(data, i, &entry) != nullptr; ++i)
        {
            GElf_Sym symbol{};
            const auto number = static_cast<int>(GELF_R_SYM(entry.r_info));
            gelf_getsym(elf_getdata(section, nullptr), number, &symbol);
            targets[entry.r_offset] =
                number != 0 ? NameOf(elf, table, symbol) : byAddress[entry.r_addend];
        }
    });
    return targets;
}

/// The symbols that the words of an object point to.
std::vector<std::string>
Pointees(Elf* elf, const GElf_Sym& object, const std::map<uint64_t, std::string>& relocations,
         std::map<uint64_t, std::string>& byAddress)
{
    Elf_Scn* const section = elf_getscn(elf, object.st_shndx);
    const Elf_Data* const data = elf_getdata(section, nullptr);
    GElf_Shdr header{};
    gelf_getshdr(section, &header);
    std::vector<std::string> names;
    for (uint64_t at = object.st_value; at < object.st_value + object.st_size; at += sizeof(void*))
    {
        uintptr_t word = 0;
        if (data == nullptr || data->d_buf == nullptr || at < header.sh_addr ||
            at - header.sh_addr + sizeof(word) > data->d_size)
        {
            break;
        }
        std::memcpy(&word, static_cast<const char*>(data->d_buf) + (at - header.sh_addr),
                    sizeof(word));
        names.push_back(relocations.count(at) > 0 ? relocations.at(at) : byAddress[word]);
    }
    return names;
}

Symbols
Read(Elf* elf)
{
    Symbols symbols;
    std::map<std::string, GElf_Sym> vtables;
    // A stripped library still has the second.
    for (const GElf_Word type : {SHT_SYMTAB, SHT_DYNSYM})
    {
        ForEachSection(elf, type, [&](const GElf_Shdr& table, Elf_Data* data) {
            GElf_Sym symbol;
            for (int i = 0; gelf_getsym(data, i, &symbol) != nullptr; ++i)
            {
                const int kind = GELF_ST_TYPE(symbol.st_info);
                if (symbol.st_value != 0 && (kind == STT_FUNC || kind == STT_OBJECT))
                {
                    const std::string name = NameOf(elf, table, symbol);
                    symbols.byAddress.emplace(symbol.st_value, name);
                    if (name.rfind("_ZTV", 0) == 0)
                    {
                        vtables.emplace(name, symbol);
                    }
                }
            }
        });
    }
    const auto relocations = Relocations(elf, symbols.byAddress);
    for (const auto& [name, vtable] : vtables)
    {
        // The functions follow the pointer to the class's type_info.
        const auto words = Pointees(elf, vtable, relocations, symbols.byAddress);
        const auto type = std::find_if(words.begin(), words.end(),
                                       [](const auto& word) { return word.rfind("_ZTI", 0) == 0; });
        symbols.vtables[name].assign(type == words.end() ? type : type + 1, words.end());
    }
    return symbols;
}

} // namespace

Symbols
ReadSymbols(const std::string& file)
{
    elf_version(EV_CURRENT);
    const int descriptor = open(file.c_str(), O_RDONLY | O_CLOEXEC);
    Elf* const elf = elf_begin(descriptor, ELF_C_READ, nullptr);
    Symbols symbols = Read(elf);
    elf_end(elf);
    close(descriptor);
    return symbols;
}

} // namespace ns3::fastcalendar
