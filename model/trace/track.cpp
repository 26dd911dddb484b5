// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/trace/track.h"

#include <algorithm>

namespace nnscope {

std::size_t Track::size() const
{
    std::size_t count = overflow.size();
    for (const Lane& lane : lanes)
        count += lane.ids.size();
    return count;
}

Index Track::at(std::size_t position) const
{
    for (const Lane& lane : lanes) {
        if (position < lane.ids.size())
            return lane.ids[position];
        position -= lane.ids.size();
    }
    return overflow[position];
}

bool Track::addLane(Index id, TimeRange span, Purpose purpose)
{
    if (lanes.size() == MaxLanes) {
        m_fullUntil = std::ranges::min_element(lanes, {}, &Lane::end)->end;
        overflow.append(id);
        return false;
    }
    Lane lane;
    lane.append(id, span, purpose);
    lanes.push_back(std::move(lane));
    return true;
}

} // namespace nnscope
