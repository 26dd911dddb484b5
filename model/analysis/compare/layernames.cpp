// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/compare/layernames.h"

#include <QHash>
#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

double shareInCommon(const std::vector<std::size_t>& first, const std::vector<std::size_t>& second)
{
    std::vector<std::size_t> shared;
    std::ranges::set_intersection(first, second, std::back_inserter(shared));
    return 2 * static_cast<double>(shared.size())
        / static_cast<double>(std::max<std::size_t>(first.size() + second.size(), 1));
}

} // namespace

QString withoutNumbers(QString name)
{
    static const QRegularExpression number(uR"([_:.# -]?\d+)"_s);
    return name.remove(number);
}

void LayerNames::add(const Trace& trace, NetworkId network)
{
    const auto known = std::ssize(m_names);
    for (const LayerId id : trace.networks[network].layers) {
        const Layer& layer = trace.layers[id];
        for (const LayerPart& part : layer.parts) {
            const QString& name = part.name.isEmpty() ? layer.details.kind : part.name;
            m_names.push_back(qHash(name));
            m_stems.push_back(qHash(withoutNumbers(name)));
        }
    }
    for (std::vector<std::size_t>* hashes : {&m_names, &m_stems}) {
        std::sort(hashes->begin() + known, hashes->end());
        std::ranges::inplace_merge(*hashes, hashes->begin() + known);
    }
}

double LayerNames::likenessTo(const LayerNames& other) const
{
    constexpr double LeastShareOfStems = 0.8;
    constexpr double WorthOfStems = 0.75;
    const double stems = shareInCommon(m_stems, other.m_stems);
    return std::max(shareInCommon(m_names, other.m_names), stems >= LeastShareOfStems ? WorthOfStems * stems : 0);
}

} // namespace nnscope
