// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_CONTENTS_H
#define FAST_CALENDAR_CONTENTS_H

#include "../support/files.h"
#include "content-match.h"

#include <array>

namespace ns3::fastcalendar
{

/// In bounded memory. With one reference run, name its file twice. `anyOrder` is for a file that
/// several processes wrote at once.
ContentMatch CompareContents(const std::array<fs::path, VERSIONS>& files, bool anyOrder);

} // namespace ns3::fastcalendar

#endif
