// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/formats/armnn/parser/documentbuilder.h"

#include "model/formats/scanning.h"

#include <algorithm>

namespace nnscope::armnn {

namespace {

void unescape(std::string& text)
{
    if (text.find('\\') != std::string::npos)
        text = unescaped(text).value_or(text);
}

void unescapeNames(Event& event)
{
    unescape(event.name);
    for (KernelTimer& kernel : event.kernels)
        unescape(kernel.name);
    for (Event& child : event.children)
        unescapeNames(child);
}

/// Some JSON tools write `/` as `\/`, and it is part of a kernel timer's mark.
std::string measurementName(std::string name)
{
    constexpr std::string_view Escaped = "KernelTimer\\/";
    if (const std::size_t at = name.find(Escaped); at != std::string::npos)
        name.erase(at + Escaped.size() - 2, 1);
    return name;
}

} // namespace

DocumentBuilder::DocumentBuilder(Oddities& oddities, const std::uint64_t& line, bool isExcerpt)
    : m_oddities(oddities)
    , m_line(line)
{
    m_profile.isExcerpt = isExcerpt;
    push(Role::Root, false);
}

DocumentBuilder::Frame& DocumentBuilder::push(Role role, bool isArray)
{
    limits::check(m_frames.size(), MaxNesting, "levels of nesting");
    Frame& frame = m_frames.emplace_back();
    frame.role = role;
    frame.isArray = isArray;
    return frame;
}

void DocumentBuilder::openObject(std::string_view key)
{
    const Role parent = m_frames.back().role;
    // 21.08 puts each workload's details straight into the root, in a block without a key.
    if (parent == Role::DetailsList || (parent == Role::Root && key.empty())) {
        limits::check(m_profile.details.size(), MaxEvents, "descriptions of workloads");
        push(Role::Details, false);
        m_profile.details.emplace_back();
    } else if (parent == Role::Details) {
        push(Role::Tensor, false);
        m_profile.details.back().tensors.push_back({std::string(key), {}, {}});
    } else if (parent == Role::Root || parent == Role::Node) {
        openNode(key);
    } else {
        push(Role::Unknown, false);
    }
}

void DocumentBuilder::openNode(std::string_view key)
{
    Frame& node = push(Role::Node, false);
    const std::size_t mark = key.rfind("_#");
    const auto number = mark == std::string_view::npos ? std::nullopt : wholeNumber(key.substr(mark + 2));
    node.isNumbered = number.has_value();
    node.event.name = number ? key.substr(0, mark) : key;
    if (!Measurements::isKernelTimer(key))
        ++m_nodes;
    node.event.number = number.value_or(m_nodes);
}

void DocumentBuilder::openArray(std::string_view key)
{
    const Role parent = m_frames.back().role;
    if (parent == Role::Node && key == "raw")
        push(Role::Values, true);
    else
        push(parent == Role::Root && key == "Graph" ? Role::DetailsList : Role::Unknown, true);
}

void DocumentBuilder::close()
{
    limits::check(m_events, MaxEvents, "events");
    if (!isBetweenExcerpts())
        closeFrame();
}

void DocumentBuilder::closeFrame()
{
    Frame frame = std::move(m_frames.back());
    m_frames.pop_back();
    if (frame.role == Role::Values)
        m_frames.back().values = std::move(frame.values);
    else if (frame.role == Role::Node)
        closeNode(frame);
}

void DocumentBuilder::closeNode(Frame& node)
{
    Frame& parent = m_frames.back();
    Event& event = node.event;
    const std::string name = measurementName(event.name);
    if (node.type == "Measurement"
        || (node.type.empty() && (Measurements::isKernelTimer(name) || name.starts_with("Wall clock time")))) {
        parent.measurements.add(name, takeValues(node));
        return;
    }

    ++m_events;
    // In the form of 2019 an event holds its durations itself.
    if (!node.values.empty())
        node.measurements.add("Wall clock time", takeValues(node));
    if (const auto oddity = node.measurements.moveInto(event))
        m_oddities.note(*oddity, m_line);
    if (node.isNumbered) {
        std::stable_sort(event.children.begin(), event.children.end(),
                         [](const Event& a, const Event& b) { return a.number < b.number; });
    }

    if (parent.role == Role::Node)
        parent.event.children.push_back(std::move(event));
    else if (event.name == "inference_measurements")
        m_profile.inference = std::move(event);
    else if (event.name == "optimize_measurements")
        m_profile.optimisation = std::move(event);
    else if (event.name == "loaded_network_measurements")
        m_profile.load = std::move(event);
    else if (m_profile.isExcerpt)
        m_loose.push_back(std::move(event));
}

// The time of Execute is what a capture gives as that of the inference.
void DocumentBuilder::placeLooseEvents()
{
    if (!m_profile.inference.durations.empty())
        return;
    const auto execute = std::ranges::find_if(m_loose, &Event::holdsWorkloads);
    if (execute == m_loose.end())
        return m_profile.adoptWorkloads(std::move(m_loose));
    m_profile.inference = {.durations = execute->durations, .starts = execute->starts};
    m_profile.inference.children.push_back(std::move(*execute));
}

Series DocumentBuilder::takeValues(Frame& node)
{
    const double scale = node.unit == "us" ? 1e3 : node.unit == "ms" ? 1e6 : node.unit == "ns" ? 1 : 0;
    Series series;
    if (scale == 0) {
        m_oddities.note(Oddity::UnknownUnit, m_line);
        return series;
    }
    for (const double value : node.values)
        series.append(toNanoseconds(value, scale));
    return series;
}

void DocumentBuilder::addMember(std::string_view key, std::string_view value)
{
    Frame& frame = m_frames.back();
    if (frame.role == Role::Node) {
        if (key == "type")
            frame.type = value;
        else if (key == "unit")
            frame.unit = value;
        else if (key == "GUID")
            frame.event.guid = wholeNumber(value);
    } else if (frame.role == Role::Details) {
        addDetail(key, value);
    } else if (frame.role == Role::Tensor) {
        TensorDetails& tensor = m_profile.details.back().tensors.back();
        if (key == "Shape")
            tensor.shape = value;
        else if (key == "DataType")
            tensor.dataType = value;
    }
}

void DocumentBuilder::addDetail(std::string_view key, std::string_view value)
{
    WorkloadDetails& details = m_profile.details.back();
    if (key == "GUID")
        details.guid = wholeNumber(value);
    else if (key != "Name")
        details.parameters.emplace_back(key, value);
}

Profile DocumentBuilder::finish(bool isReformatted)
{
    m_profile.isCutShort = !isClosed() && !isBetweenExcerpts();
    while (!isClosed()) {
        const Frame& frame = m_frames.back();
        const bool hasDuration = frame.measurements.hasDuration() || (!frame.values.empty() && !frame.unit.empty());
        const bool isRoot = m_frames.size() == 2 && !frame.event.isWorkload();
        m_profile.lacksWorkloads |= frame.event.holdsWorkloads();
        if (frame.role == Role::Node && hasDuration
            && (isRoot || frame.measurements.hasStop() || !frame.event.children.empty()))
            closeFrame();
        else
            m_frames.pop_back();
    }
    if (m_profile.isExcerpt)
        placeLooseEvents();
    m_profile.lacksWorkloads |= m_profile.isCutShort && !m_profile.execute();

    if (!m_profile.inference.durations.empty()) {
        if (const std::int64_t count = dropUnalignedValues(m_profile.inference, m_profile.inference.durations.size()))
            m_oddities.note(Oddity::UnequalArrays, m_line, count);
    }
    if (isReformatted) {
        for (Event* root : {&m_profile.optimisation, &m_profile.load, &m_profile.inference})
            unescapeNames(*root);
    }
    return std::move(m_profile);
}

} // namespace nnscope::armnn
