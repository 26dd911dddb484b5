// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/inspector/modeldescription.h"

#include "model/analysis/work.h"
#include "model/text/format.h"
#include "model/text/shortnames.h"

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

constexpr std::size_t MostListed = 12;

QString quantisationText(const Quantisation& quantisation)
{
    const auto number = [](double scale) { return QString::number(scale, 'g', 4); };
    if (quantisation.scales == 1)
        return u"scale %1, zero point %2"_s.arg(number(quantisation.lowestScale)).arg(quantisation.zeroPoint);
    return u"%1 along axis %2, from %3 to %4"_s.arg(
        countOf(quantisation.scales, "scale"), QString::number(quantisation.axis), number(quantisation.lowestScale),
        number(quantisation.highestScale));
}

void addTensor(FactSection& section, const QString& role, const ModelGraph& graph, TensorId id)
{
    const ModelTensor& tensor = graph.tensors[id];
    const ModelTensor& stored = graph.tensors[graph.storedFormOf(id)];
    QStringList lines{
        ((tensor.shape ? Tensor{.shape = *tensor.shape}.shapeText() : QString()) + u' ' + tensor.dataType).trimmed()};
    if (stored.storedBytes > 0) {
        lines.last() += u", "_s + formatBytes(stored.storedBytes)
            + (stored.dataType == tensor.dataType ? QString() : u" as "_s + stored.dataType);
    }
    if (stored.quantisation.scales > 0)
        lines << quantisationText(stored.quantisation);
    constexpr qsizetype LongestName = 80;
    lines << cutShort(stored.name, LongestName);
    lines.removeAll(QString());
    section.add(role, lines.join(u" · "));
}

FactSection operatorSection(const ModelGraph& graph, OperatorId id, bool isInferred)
{
    const Operator& source = graph.operators[id];
    FactSection section{u"Operator %1: %2"_s.arg(id).arg(source.kind)};
    if (isInferred)
        section.note = u"That this is its operator is inferred. The input does not say."_s;
    section.add(u"Name"_s, source.name);
    for (const Property& parameter : source.parameters)
        section.add(parameter.key, parameter.value);
    for (std::size_t slot = 0; slot < std::min(source.inputs.size(), MostListed); ++slot) {
        if (const Maybe<TensorId> input = source.inputs[slot])
            addTensor(section,
                      input == source.weights                ? u"Weights"_s
                          : graph.tensors[*input].isConstant ? u"Constant"_s
                                                             : u"Input"_s,
                      graph, *input);
    }
    for (std::size_t slot = 0; slot < std::min(source.outputs.size(), MostListed); ++slot)
        addTensor(section, u"Output"_s, graph, source.outputs[slot]);
    if (source.inputs.size() > MostListed || source.outputs.size() > MostListed)
        section.add(u"In all"_s,
                    countOf(std::ssize(source.inputs), "input") + u", "_s
                        + countOf(std::ssize(source.outputs), "output"));
    return section;
}

/// Its output, filter, work, rate and costliest kernel. Each is empty where it is unknown.
QStringList workOf(const Statistics& statistics, LayerId layer)
{
    const LayerDetails& details = statistics.trace->layers[layer].details;
    const Tensor* output = details.shaped(TensorRole::Output);
    const std::vector<Nanos>& kernels = statistics.layers[layer].kernels;
    const auto costliest = std::ranges::max_element(kernels);
    return {
        output ? output->shapeText() : QString(),
        details.kernelSize.empty() ? QString() : Tensor{.shape = details.kernelSize}.shapeText(),
        cellText(details.multiplyAccumulates, Unit::Amount), cellText(statistics.efficiency[layer].rate, Unit::Amount),
        costliest == kernels.end() || *costliest == 0 ? QString() : details.kernels[costliest - kernels.begin()].name};
}

} // namespace

FactSection yardstickSection(const Statistics& statistics, LayerId layer)
{
    const Trace& trace = *statistics.trace;
    const Efficiency& efficiency = statistics.efficiency[layer];
    const Maybe<LayerId> yardstick = efficiency.recoverable ? efficiency.yardstick : std::nullopt;
    QStringList own = workOf(statistics, layer);
    QStringList other = yardstick ? workOf(statistics, *yardstick) : QStringList(own.size());
    if (const QStringList kernels{own.last(), other.last()}; kernels[0] != kernels[1]) {
        // Kernels' names differ at their ends, and have little room.
        const std::vector<QStringList> forms = shortFormsOf(kernels);
        for (QStringList* side : {&own, &other}) {
            const QStringList& all = forms[side == &own ? 0 : 1];
            side->last() =
                *std::find_if(all.begin(), all.end() - 1, [](const QString& form) { return form.size() <= 24; });
        }
    }

    FactSection section{.form = yardstick ? FactSection::Pairs : FactSection::Properties};
    if (yardstick) {
        FactLine names = linkToLayer(trace, *yardstick, u"This layer"_s);
        names.other = std::exchange(names.key, {});
        section.facts.push_back(names);
    }
    for (qsizetype line = 0; const QString& key : {u"Output"_s, u"Filter"_s, u"MACs"_s, u"MAC/s"_s, u"Kernel"_s}) {
        if (!own[line].isEmpty() || !other[line].isEmpty())
            section.facts.push_back({.key = key, .value = own[line], .other = other[line]});
        ++line;
    }
    if (yardstick) {
        section.note =
            u"%1 is its yardstick: by rate, the middle one of %2 with the same backend, family and data type."_s.arg(
                trace.layers[*yardstick].label, countOf(efficiency.peers, "other layer"));
    } else if (efficiency.rate) {
        section.note = statistics.isCold(trace.layers[layer].network)
            ? u"A first inference cannot show what could be won."_s
            : u"Too few layers are like it to say what could be won."_s;
    }
    return section;
}

FactSection tensorSection(const Trace& trace, LayerId id)
{
    const Layer& layer = trace.layers[id];
    const std::vector<Tensor>& tensors = layer.details.tensors;
    // A report lists weights and bias among the inputs too.
    const auto isRepeated = [&](const Tensor& tensor) {
        return tensor.slot.role == TensorRole::Input && tensor.slot.number > 0
            && std::ranges::any_of(tensors, [&](const Tensor& other) {
                   return (other.slot.role == TensorRole::Weights || other.slot.role == TensorRole::Bias)
                       && other.shape == tensor.shape;
               });
    };
    FactSection section;
    const bool isInModel = (!layer.place.operators.empty() || layer.place.tensor) && !layer.place.isRewritten;
    for (const Tensor& tensor : std::span(tensors).first(isInModel ? 0 : std::min(tensors.size(), MostListed))) {
        if (!isRepeated(tensor))
            section.add(tensor.slot.text(), tensor.shapeText() + u' ' + tensor.dataType);
    }
    if (const std::optional<double> bytes = layer.details.bytesMoved(); bytes && layer.role == LayerRole::Operator)
        section.add(u"Must move"_s, formatBytes(std::llround(std::min(*bytes, 1e18))));
    section.add(u"Method"_s, layer.details.convolutionMethod);
    return section;
}

std::vector<FactSection> operatorSections(const Trace& trace, LayerId layer)
{
    const ModelPlace& place = trace.layers[layer].place;
    const ModelGraph* graph = trace.networks[trace.layers[layer].network].modelGraph();
    std::vector<FactSection> sections;
    if (graph && place.tensor)
        addTensor(sections.emplace_back(FactSection{u"In the model"_s}), u"Tensor"_s, *graph, *place.tensor);
    for (std::size_t position = 0; graph && position < std::min(place.operators.size(), MostListed); ++position)
        sections.push_back(operatorSection(*graph, place.operators[position], place.isInferred));
    if (place.operators.size() > MostListed)
        sections.push_back({.note = u"It holds %1 in all."_s.arg(countOf(std::ssize(place.operators), "operator"))});
    return sections;
}

FactSection mostToWin(const Statistics& statistics, std::vector<LayerId> layers)
{
    const Trace& trace = *statistics.trace;
    const bool byWork = ranksByWork(trace);
    const auto amount = [&](LayerId layer) {
        return byWork ? trace.layers[layer].details.multiplyAccumulates.value_or(0)
                      : static_cast<double>(statistics.efficiency[layer].recoverable.value_or(0));
    };
    std::erase_if(layers, [&](LayerId layer) { return amount(layer) == 0; });
    std::ranges::stable_sort(layers, std::greater(), amount);
    layers.resize(std::min<std::size_t>(layers.size(), byWork ? 8 : 4));
    FactSection section{byWork ? u"Most work"_s : u"Most to win (estimates)"_s, FactSection::List};
    for (const LayerId layer : layers)
        section.facts.push_back(
            linkToLayer(trace, layer, byWork ? formatAmount(amount(layer), "MAC") : formatDuration(amount(layer))));
    return section;
}

} // namespace nnscope
