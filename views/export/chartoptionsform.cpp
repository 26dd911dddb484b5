// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/export/chartoptionsform.h"

#include "views/export/chartwriter.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QSpinBox>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

/// As a chart takes the first: it passes over those that never ran.
const Network& networkOrFirst(const Trace& trace, Maybe<NetworkId> chosen)
{
    const auto ran = std::ranges::find_if(trace.networks, [](const Network& each) { return each.tally.count > 0; });
    return chosen ? trace.networks[*chosen] : ran != trace.networks.end() ? *ran : trace.networks.front();
}

constexpr double NanosPerMillisecond = 1e6;

} // namespace

template <typename Control>
Control* ChartOptionsForm::addControl(const QString& label)
{
    auto* control = new Control(this);
    control->setAccessibleName(QString(label).remove(u'&'));
    if constexpr (std::is_same_v<Control, QCheckBox>) {
        control->setText(label);
        m_rows->addRow(QString(), control);
        connect(control, &QCheckBox::toggled, this, &ChartOptionsForm::followEdit);
    } else if constexpr (std::is_same_v<Control, QComboBox>) {
        m_rows->addRow(label, control);
        connect(control, &QComboBox::currentIndexChanged, this, &ChartOptionsForm::followEdit);
    } else {
        m_rows->addRow(label, control);
        connect(control, &Control::valueChanged, this, &ChartOptionsForm::followEdit);
    }
    return control;
}

ChartOptionsForm::ChartOptionsForm(QWidget* parent)
    : QWidget(parent)
    , m_trace(std::make_shared<Trace>())
    , m_rows(new QFormLayout(this))
    , m_network(addControl<QComboBox>(u"&Network"_s))
    , m_inference(addControl<QSpinBox>(u"&Inference"_s))
    , m_layer(addControl<QComboBox>(u"&Layer"_s))
    , m_hasRange(addControl<QCheckBox>(u"Only a time &range"_s))
    , m_from(addControl<QDoubleSpinBox>(u"&From"_s))
    , m_to(addControl<QDoubleSpinBox>(u"&To"_s))
    , m_top(addControl<QSpinBox>(u"To&p"_s))
    , m_size(addControl<QComboBox>(u"Si&ze"_s))
    , m_width(addControl<QSpinBox>(u"&Width"_s))
    , m_height(addControl<QSpinBox>(u"&Height"_s))
    , m_scale(addControl<QDoubleSpinBox>(u"Sc&ale"_s))
    , m_theme(addControl<QComboBox>(u"The&me"_s))
{
    m_rows->setContentsMargins({});
    for (QComboBox* names : {m_network, m_layer}) {
        names->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        names->setMinimumContentsLength(18);
    }
    m_top->setRange(0, MaxTop);
    m_top->setSpecialValueText(u"Auto"_s);
    m_top->setToolTip(u"How many bars or rows it has"_s);
    for (QDoubleSpinBox* instant : {m_from, m_to}) {
        instant->setDecimals(6);
        instant->setSuffix(u" ms"_s);
        instant->setToolTip(u"From the beginning of the run"_s);
    }
    for (QSpinBox* side : {m_width, m_height}) {
        side->setRange(200, 100'000);
        side->setSingleStep(100);
        side->setSuffix(u" px"_s);
    }
    m_size->addItems({u"Natural"_s, u"Slide (16:9)"_s, u"Custom"_s});
    m_scale->setRange(0.25, 8);
    m_scale->setSingleStep(0.5);
    m_scale->setValue(SlideScale);
    m_scale->setSuffix(u"×"_s);
    m_scale->setToolTip(u"Pixels of a PNG or a copy for each pixel of the size. SVG and PDF are sharp at any scale."_s);
    m_theme->addItems({u"Light"_s, u"Dark"_s});
    m_theme->setCurrentIndex(Theme::current().isDark ? 1 : 0);

    connect(m_network, &QComboBox::currentIndexChanged, this, &ChartOptionsForm::followNetwork);
    connect(m_size, &QComboBox::currentIndexChanged, this, &ChartOptionsForm::followSize);
    // An inference and a range both say which time to show, so the one chosen last counts.
    connect(m_inference, &QSpinBox::valueChanged, this, [this](int number) {
        if (number > 0)
            m_hasRange->setChecked(false);
    });
    connect(m_hasRange, &QCheckBox::toggled, this, [this](bool checked) {
        if (checked)
            m_inference->setValue(0);
    });
}

void ChartOptionsForm::prependRow(const QString& label, QWidget* control)
{
    m_rows->insertRow(0, label, control);
}

void ChartOptionsForm::load(TracePtr trace, const ChartKind& chart, const ChartOptions& options)
{
    m_network->clear();
    m_trace = std::move(trace);
    m_loaded = options;
    const auto takes = [&](ChartKind::Subject subject) { return (chart.subjects & subject) != 0; };
    const bool zooms = chart.range == ChartKind::Zooms;
    m_rows->setRowVisible(m_network, takes(ChartKind::OfNetwork) && m_trace->networks.size() > 1);
    m_rows->setRowVisible(m_inference, takes(ChartKind::OfInference));
    m_inference->setSpecialValueText(zooms ? u"All"_s : u"Auto"_s);
    m_rows->setRowVisible(m_top, chart.takesTop(options));
    m_rows->setRowVisible(m_layer, takes(ChartKind::OfLayer));
    for (QWidget* control : std::initializer_list<QWidget*>{m_hasRange, m_from, m_to})
        m_rows->setRowVisible(control, zooms);

    const Inference* inference =
        takes(ChartKind::OfInference) && options.inference ? &m_trace->inferences[*options.inference] : nullptr;
    const Maybe<NetworkId> network = inference       ? inference->network
        : takes(ChartKind::OfLayer) && options.layer ? m_trace->layers[*options.layer].network
                                                     : options.network;
    QStringList networks{zooms ? u"All"_s : u"The first"_s};
    for (const Network& each : m_trace->networks)
        networks << each.label;
    // Or the layers would be listed for each of the two steps.
    QSignalBlocker quiet(m_network);
    m_network->addItems(networks);
    m_network->setCurrentIndex(network.isIn(m_trace->networks) ? static_cast<int>(*network) + 1 : 0);
    quiet.unblock();
    followNetwork();
    m_layer->setCurrentIndex(std::max(0, m_layer->findData(QVariant::fromValue(options.layer))));

    const TimeRange extent = m_trace->extent;
    const TimeRange range = options.range.value_or(extent);
    const auto milliseconds = [&](Nanos time) {
        return static_cast<double>(time - extent.begin) / NanosPerMillisecond;
    };
    for (QDoubleSpinBox* instant : {m_from, m_to})
        instant->setRange(0, milliseconds(extent.end));
    m_from->setValue(milliseconds(range.begin));
    m_to->setValue(milliseconds(range.end));
    m_hasRange->setChecked(options.range.has_value());
    m_inference->setValue(inference ? static_cast<int>(inference->number) + 1 : 0);
    followEdit();
}

Maybe<NetworkId> ChartOptionsForm::chosenNetwork() const
{
    return m_network->currentIndex() > 0 ? NetworkId(m_network->currentIndex() - 1) : Maybe<NetworkId>();
}

void ChartOptionsForm::followNetwork()
{
    m_layer->clear();
    m_layer->addItem(u"The one with the most time"_s);
    m_inference->setRange(0, 0);
    if (m_trace->networks.empty() || m_network->count() == 0)
        return;
    const Network& network = networkOrFirst(*m_trace, chosenNetwork());
    m_inference->setMaximum(static_cast<int>(network.inferences.size()));
    if (m_layer->isHidden())
        return;
    for (const LayerId layer : network.layers) {
        if (!m_trace->layers[layer].workloads.empty())
            m_layer->addItem(m_trace->layers[layer].label, QVariant::fromValue(Maybe<LayerId>(layer)));
    }
}

void ChartOptionsForm::followEdit()
{
    m_from->setEnabled(m_hasRange->isChecked());
    m_to->setEnabled(m_hasRange->isChecked());
    m_width->setEnabled(m_size->currentIndex() == Custom);
    m_height->setEnabled(m_size->currentIndex() == Custom);
    emit changed();
}

void ChartOptionsForm::followSize()
{
    if (m_size->currentIndex() != Slide)
        return;
    m_width->setValue(SlideSize.width());
    m_height->setValue(SlideSize.height());
}

void ChartOptionsForm::showNaturalSize(QSize size)
{
    if (m_size->currentIndex() != Natural)
        return;
    const QSignalBlocker quiet(this);
    m_width->setValue(size.width());
    m_height->setValue(size.height());
}

ChartOptions ChartOptionsForm::options() const
{
    ChartOptions options = m_loaded;
    options.size =
        m_size->currentIndex() == Natural ? std::nullopt : std::optional(QSize(m_width->value(), m_height->value()));
    options.top = m_top->isHidden() || m_top->value() == 0 ? std::nullopt : std::optional(m_top->value());
    options.scale = m_scale->value();
    options.dark = m_theme->currentIndex() == 1;
    if (!m_network->isHidden() && chosenNetwork() != options.network) {
        // What is selected on screen lies in the network on screen.
        options.network = chosenNetwork();
        options.layer = Maybe<LayerId>(options.inference = std::nullopt);
    }
    if (!m_inference->isHidden()) {
        const auto number = static_cast<std::size_t>(m_inference->value());
        options.inference =
            number == 0 ? Maybe<InferenceId>() : networkOrFirst(*m_trace, chosenNetwork()).inferences[number - 1];
    }
    if (!m_layer->isHidden())
        options.layer = m_layer->currentData().value<Maybe<LayerId>>();
    if (!m_hasRange->isHidden()) {
        const Nanos from = m_trace->extent.begin + qRound64(m_from->value() * NanosPerMillisecond);
        const Nanos to = m_trace->extent.begin + qRound64(m_to->value() * NanosPerMillisecond);
        options.range =
            m_hasRange->isChecked() ? std::optional(TimeRange{std::min(from, to), std::max(from, to)}) : std::nullopt;
    }
    return options;
}

} // namespace nnscope
