// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/formats/armnn/parser/measurements.h"

namespace nnscope::armnn {

/// Makes a Profile of the members of one `"ArmNN"` object, in whatever order they come.
class DocumentBuilder {
public:
    /// `line` is the number of the line being read, for the oddities.
    DocumentBuilder(Oddities& oddities, const std::uint64_t& line, bool isExcerpt);

    void openObject(std::string_view key);
    void openArray(std::string_view key);
    void close();
    void addMember(std::string_view key, std::string_view value);
    void addValue(double value) { m_frames.back().values.push_back(value); }

    bool isClosed() const { return m_frames.empty(); }
    bool isBetweenExcerpts() const { return m_profile.isExcerpt && m_frames.size() == 1; }
    bool isInArray() const { return m_frames.back().isArray; }
    bool wantsValues() const { return m_frames.back().role == Role::Values; }
    bool wantsLayerDetails() const { return m_frames.back().role == Role::Root; }

    /// Of what is still open, it keeps the events that have all their measurements. Arm NN escapes nothing, so
    /// backslashes in names are taken as escapes only if a JSON tool wrote the text.
    Profile finish(bool isReformatted);

private:
    enum class Role { Root, Node, Values, DetailsList, Details, Tensor, Unknown };

    /// An open object or array. Whether a node is an event or a measurement is known only when it closes.
    struct Frame {
        Role role = Role::Unknown;
        bool isArray = false;
        bool isNumbered = false;
        std::string type;
        std::string unit;
        std::vector<double> values;
        Event event;
        Measurements measurements;
    };

    Frame& push(Role role, bool isArray);
    void openNode(std::string_view key);
    void closeFrame();
    void closeNode(Frame& node);
    void placeLooseEvents();
    Series takeValues(Frame& node);
    void addDetail(std::string_view key, std::string_view value);

    Oddities& m_oddities;
    const std::uint64_t& m_line;
    std::vector<Frame> m_frames;
    Profile m_profile;
    std::vector<Event> m_loose; ///< In an excerpt, those whose parents began before it.
    std::uint64_t m_events = 0;
    std::uint64_t m_nodes = 0;
};

} // namespace nnscope::armnn
