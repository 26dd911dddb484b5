// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/export/exportdialog.h"

#include "model/text/format.h"
#include "model/trace/error.h"
#include "views/export/chartoptionsform.h"
#include "views/export/chartwriter.h"

#include <QBoxLayout>
#include <QClipboard>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QGuiApplication>
#include <QLabel>
#include <QPushButton>
#include <QSettings>

using namespace Qt::StringLiterals;

namespace nnscope {

ExportDialog::ExportDialog(Document& document, std::vector<ChartOffer> offers, const QString& initialChart,
                           QWidget* parent)
    : QDialog(parent)
    , m_document(document)
    , m_offers(std::move(offers))
    , m_chart(new QComboBox(this))
    , m_form(new ChartOptionsForm(this))
    , m_preview(new QLabel(this))
    , m_status(new QLabel(this))
    , m_save(new QPushButton(u"&Save…"_s, this))
    , m_copy(new QPushButton(u"&Copy"_s, this))
{
    setWindowTitle(u"Export a chart"_s);
    m_chart->setAccessibleName(u"Chart"_s);
    for (const ChartOffer& each : m_offers)
        m_chart->addItem(each.label, each.name);
    m_chart->setCurrentIndex(std::max(0, m_chart->findData(initialChart)));
    m_form->prependRow(u"Chart"_s, m_chart);
    m_form->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Preferred);
    m_preview->setAccessibleName(u"Preview"_s);
    m_preview->setAlignment(Qt::AlignCenter);
    m_preview->setFrameShape(QFrame::StyledPanel);
    m_preview->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    m_preview->setMinimumSize(320, 240);
    m_status->setAccessibleName(u"Status"_s);
    for (QLabel* label : {m_preview, m_status}) {
        label->setTextFormat(Qt::PlainText);
        label->setWordWrap(true);
    }
    m_save->setToolTip(u"As PNG, or as SVG or PDF with vectors and real text"_s);
    m_copy->setToolTip(u"To the clipboard, as a bitmap"_s);

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel, this);
    buttons->addButton(m_save, QDialogButtonBox::AcceptRole);
    buttons->addButton(m_copy, QDialogButtonBox::ActionRole);
    m_save->setDefault(true);
    auto* grid = new QGridLayout(this);
    grid->setSpacing(12);
    grid->addWidget(m_form, 0, 0);
    grid->addWidget(m_preview, 0, 1);
    auto* bottom = new QHBoxLayout;
    bottom->addWidget(m_status, 1);
    bottom->addWidget(buttons);
    grid->addLayout(bottom, 1, 0, 1, 2);
    grid->setColumnStretch(1, 1);
    grid->setRowStretch(0, 1);
    resize(1040, 560);

    m_previewDelay.setSingleShot(true);
    m_previewDelay.setInterval(120);
    connect(&m_previewDelay, &QTimer::timeout, this, &ExportDialog::showPreview);
    connect(m_form, &ChartOptionsForm::changed, &m_previewDelay, qOverload<>(&QTimer::start));
    connect(m_chart, &QComboBox::currentIndexChanged, this, &ExportDialog::loadOptions);
    // Queued, so that the views have followed the new trace when they are asked for their options.
    connect(&document, &Document::replaced, this, &ExportDialog::loadOptions, Qt::QueuedConnection);
    connect(&document, &Document::replaced, &m_previewDelay, &QTimer::stop);
    connect(m_save, &QPushButton::clicked, this, &ExportDialog::askForPath);
    connect(m_copy, &QPushButton::clicked, this, &ExportDialog::copy);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    loadOptions();
}

const ChartOffer& ExportDialog::offer() const
{
    return m_offers[static_cast<std::size_t>(m_chart->currentIndex())];
}

void ExportDialog::loadOptions()
{
    m_form->load(m_document.statistics()->trace, offer().name, offer().currentOptions());
}

void ExportDialog::resizeEvent(QResizeEvent* event)
{
    QDialog::resizeEvent(event);
    m_previewDelay.start();
}

void ExportDialog::showPreview()
{
    const ChartOptions options = m_form->options();
    m_save->setEnabled(false);
    m_copy->setEnabled(false);
    try {
        const Chart chart = offer().make(options);
        const QSize size = pictureSize(chart, options);
        m_form->showNaturalSize(size);

        const QSizeF room = m_preview->contentsRect().size() - QSize(12, 12);
        ChartOptions small = options;
        small.scale = std::min({1.0, room.width() / size.width(), room.height() / size.height()}) * devicePixelRatioF();
        QImage image = renderChart(chart, small);
        image.setDevicePixelRatio(devicePixelRatioF());
        m_preview->setPixmap(QPixmap::fromImage(std::move(image)));
        m_save->setEnabled(true);

        const QSize pixels = bitmapSize(chart, options);
        const bool isShrunk = pixels.width() < qRound(size.width() * options.scale);
        showStatus(u"As a bitmap: %1×%2 pixels%3"_s.arg(formatCount(pixels.width()), formatCount(pixels.height()),
                                                        isShrunk ? u", scaled down to fit"_s : QString()),
                   false);
        m_copy->setEnabled(true);
    } catch (const Error& error) {
        if (!m_save->isEnabled())
            m_preview->setText(u"Nothing to show"_s);
        showStatus(error.message(), true);
    }
}

void ExportDialog::askForPath()
{
    QSettings settings;
    const QString folderKey = u"export/folder"_s;
    QFileDialog files(this, u"Save the chart"_s, settings.value(folderKey).toString());
    files.setAcceptMode(QFileDialog::AcceptSave);
    files.setNameFilters({u"PNG bitmap (*.png)"_s, u"SVG vectors (*.svg)"_s, u"PDF vectors (*.pdf)"_s});
    const auto useSuffixOf = [&files](const QString& filter) { files.setDefaultSuffix(filter.left(3).toLower()); };
    connect(&files, &QFileDialog::filterSelected, this, useSuffixOf);
    files.selectNameFilter(files.nameFilters().at(m_copy->isEnabled() ? 0 : 1));
    useSuffixOf(files.selectedNameFilter());
    files.selectFile(offer().name);
    if (files.exec() != Accepted)
        return;
    settings.setValue(folderKey, files.directory().path());
    saveAs(files.selectedFiles().constFirst());
}

void ExportDialog::saveAs(const QString& path)
{
    finishWith([&path](const Chart& chart, const ChartOptions& options) { writeChart(chart, options, path); });
}

void ExportDialog::copy()
{
    finishWith([](const Chart& chart, const ChartOptions& options) {
        QGuiApplication::clipboard()->setImage(renderChart(chart, options));
    });
}

void ExportDialog::finishWith(const std::function<void(const Chart&, const ChartOptions&)>& output)
{
    m_previewDelay.stop();
    try {
        const ChartOptions options = m_form->options();
        output(offer().make(options), options);
        accept();
    } catch (const Error& error) {
        showStatus(error.message(), true);
    }
}

void ExportDialog::showStatus(const QString& text, bool isProblem)
{
    QPalette colors;
    colors.setColor(QPalette::WindowText, isProblem ? Theme::current().warning : Theme::current().mutedText);
    m_status->setPalette(colors);
    m_status->setText(text);
}

} // namespace nnscope
