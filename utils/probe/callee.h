// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_CALLEE_H
#define FAST_CALENDAR_CALLEE_H

#include "event-identity.h"
#include "memo.h"

#include "ns3/event-impl.h"

#include <cstring>
#include <typeinfo>

namespace ns3::fastcalendar
{

/// Linux maps nothing below this, so a smaller word is an offset and no address.
constexpr uintptr_t LOWEST_ADDRESS = 4096;

/// What an event will call.
struct Callee
{
    const std::type_info* type;
    /// A pointer to a function, or the first word of a pointer to a member function; 0 if unknown.
    uintptr_t function;
};

/// Reads the callee out of the events that ns-3's MakeEvent makes, whose members are private.
/// It never looks at the event's object, which may be gone. Other events keep only their type.
class CalleeFinder
{
  public:
    Callee Of(const EventImpl& event)
    {
        const std::type_info& type = typeid(event);
        const char* const members = MembersOf(event);
        switch (LayoutOf(type))
        {
        case Layout::FIRST:
            return {&type, WordAt(members)};
        case Layout::AFTER_OBJECT:
            return {&type, WordAt(members + sizeof(void*))};
        case Layout::ON_HEAP:
            return {&type, WordBehind(members)};
        case Layout::STD_FUNCTION:
            return InsideStdFunction(members);
        default:
            return {&type, 0};
        }
    }

    /// The function of an event that is known to call a free one.
    static uintptr_t FreeFunctionOf(const EventImpl& event)
    {
        return WordAt(MembersOf(event));
    }

  private:
    /// Where an event or a callable object keeps its function.
    enum class Layout : uint8_t
    {
        UNKNOWN,
        FIRST,
        FIRST_OF_MEMBER, ///< As FIRST, in an object too large for std::function to hold in place.
        AFTER_OBJECT,    ///< Member events up to ns-3.41.
        ON_HEAP,         ///< Member events from ns-3.42: a std::bind in a std::function.
        STD_FUNCTION     ///< Only the std::function knows, as with a Timer from ns-3.42.
    };

    static const char* MembersOf(const EventImpl& event)
    {
        return reinterpret_cast<const char*>(&event) + sizeof(EventImpl);
    }

    static uintptr_t WordAt(const void* address)
    {
        uintptr_t word = 0;
        std::memcpy(&word, address, sizeof(word));
        return word;
    }

    static uintptr_t WordBehind(const char* pointer)
    {
        // A bound pointer to a data member is small enough to lie in place.
        return WordAt(pointer) < LOWEST_ADDRESS ? 0
                                                : WordAt(*reinterpret_cast<void* const*>(pointer));
    }

    Layout LayoutOf(const std::type_info& type)
    {
        return m_layouts.Get(reinterpret_cast<uintptr_t>(&type), 0,
                             [&type] { return LayoutOfEvent(type.name()); });
    }

    static Layout LayoutOfEvent(const char* mangled);
    static Layout LayoutOfCallable(const char* mangled);
    Callee InsideStdFunction(const char* function);

    Memo<Layout> m_layouts;
};

/// Slow: call it once for each callee.
EventIdentity Identify(const Callee& callee);

} // namespace ns3::fastcalendar

#endif
