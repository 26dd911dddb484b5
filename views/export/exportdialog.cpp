// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/export/exportdialog.h"

#include "model/base/error.h"
#include "model/document/partial.h"
#include "model/files/outputfile.h"
#include "model/files/usersettings.h"
#include "model/report/figuretext.h"
#include "model/text/format.h"
#include "views/common/dialogbuttons.h"
#include "views/common/widgettext.h"
#include "views/export/chartoptionsform.h"
#include "views/export/chartwriter.h"

#include <QBoxLayout>
#include <QClipboard>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QGuiApplication>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

using namespace Qt::StringLiterals;

namespace nnscope {

ExportDialog::ExportDialog(Document& document, std::vector<ChartOffer> offers, QWidget* parent)
    : QDialog(parent)
    , m_document(document)
    , m_offers(std::move(offers))
    , m_chart(new QComboBox(this))
    , m_form(new ChartOptionsForm(this))
    , m_title(new QLineEdit(this))
    , m_preview(new QLabel(this))
    , m_status(new QLabel(this))
    , m_save(new QPushButton(u"&Save…"_s, this))
    , m_copy(new QPushButton(u"&Copy"_s, this))
{
    setWindowTitle(u"Export a Chart"_s);
    m_chart->setAccessibleName(u"Chart"_s);
    for (const ChartOffer& each : m_offers)
        m_chart->addItem(each.ownLabel.isEmpty() ? chartNamed(each.name).label : each.ownLabel);
    m_form->prependRow(u"Chart"_s, m_chart);
    m_form->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Preferred);
    m_title->setAccessibleName(u"Title"_s);
    m_title->setPlaceholderText(u"No title"_s);
    auto* titleLabel = new QLabel(u"Titl&e"_s, this);
    titleLabel->setBuddy(m_title);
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
    orderTabsAsShown(*buttons);
    auto* grid = new QGridLayout(this);
    grid->setSpacing(12);
    grid->addWidget(m_form, 0, 0, 2, 1);
    grid->addWidget(titleLabel, 0, 1);
    grid->addWidget(m_title, 0, 2);
    grid->addWidget(m_preview, 1, 1, 1, 2);
    auto* bottom = new QHBoxLayout;
    bottom->addWidget(m_status, 1);
    bottom->addWidget(buttons);
    grid->addLayout(bottom, 2, 0, 1, 3);
    grid->setColumnStretch(2, 1);
    grid->setRowStretch(1, 1);
    resize(1040, 560);

    m_previewDelay.setSingleShot(true);
    m_previewDelay.setInterval(120);
    connect(&m_previewDelay, &QTimer::timeout, this, &ExportDialog::updatePreview);
    connect(m_form, &ChartOptionsForm::changed, &m_previewDelay, qOverload<>(&QTimer::start));
    connect(m_title, &QLineEdit::textEdited, &m_previewDelay, qOverload<>(&QTimer::start));
    connect(m_chart, &QComboBox::currentIndexChanged, m_title, [this] { m_title->setText({}); });
    connect(m_chart, &QComboBox::currentIndexChanged, this, &ExportDialog::loadOptions);
    // Queued, so that the views have followed the new trace when they are asked for their options.
    connect(&document, &Document::replaced, this, &ExportDialog::loadOptions, Qt::QueuedConnection);
    connect(&document, &Document::replaced, &m_previewDelay, &QTimer::stop);
    connect(m_save, &QPushButton::clicked, this, &ExportDialog::askForPath);
    connect(m_copy, &QPushButton::clicked, this, &ExportDialog::copy);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(this, &QDialog::finished, &m_finishing, &BackgroundJob::cancel);
    connect(&m_previewing, &BackgroundJob::failed, this, &ExportDialog::showNothing);
    connect(&m_finishing, &BackgroundJob::failed, this,
            [this](const QString& message) { showNote(*m_status, message, true); });
    loadOptions();
}

const ChartOffer& ExportDialog::offer() const
{
    return m_offers[static_cast<std::size_t>(m_chart->currentIndex())];
}

void ExportDialog::loadOptions()
{
    m_form->load(m_document.statistics()->trace, chartNamed(offer().name), offer().currentOptions());
}

void ExportDialog::resizeEvent(QResizeEvent* event)
{
    QDialog::resizeEvent(event);
    m_previewDelay.start();
}

void ExportDialog::deleteOnceIdle()
{
    if (m_previewing.isBusy() || m_finishing.isBusy())
        QTimer::singleShot(50, this, &ExportDialog::deleteOnceIdle);
    else
        deleteLater();
}

// The first and the last step run in the background. Whichever fails, the job's failed() says why.
void ExportDialog::makePicture(BackgroundJob& job, const Order& order)
{
    ChartOptions options = m_form->options();
    if (m_title->isModified())
        options.title = m_title->text();
    const auto begin = [make = makerOf(offer()), statistics = m_document.statistics(), options,
                        inputs = m_document.inputs(), partial = partialNote(m_document.whyPartial()), path = order.path,
                        room = order.room, pixelRatio = devicePixelRatioF()](const std::stop_token& stop) {
        if (!path.isEmpty())
            refuseStream(path);
        Chart chart = make({statistics}, options, stop);
        if (stop.stop_requested())
            return PicturePtr();
        if (chart.source.isEmpty())
            chart.source = describeSource(*statistics->trace, inputs, chart.network);
        if (chart.partial.isEmpty())
            chart.partial = partial;
        ChartOptions fitted = options;
        if (room) {
            const QSize size = pictureSize(chart, options);
            fitted.scale = std::min({1.0, room->width() / size.width(), room->height() / size.height()}) * pixelRatio;
        }
        return std::make_shared<ChartPicture>(std::move(chart), fitted, path.isEmpty() ? u"png"_s : QString(), path);
    };
    job.restart(begin,
                [&job, order, options](const PicturePtr& picture) { paintPicture(job, order, options, picture); });
}

void ExportDialog::paintPicture(BackgroundJob& job, const Order& order, const ChartOptions& options,
                                const PicturePtr& picture)
{
    try {
        if (!picture->paintWidgets()) {
            // Going through the job between strips lets the window react, and cancel.
            job.restart([picture](const std::stop_token&) { return picture; },
                        [&job, order, options](const PicturePtr& same) { paintPicture(job, order, options, same); });
            return;
        }
    } catch (const Error& error) {
        emit job.failed(error.message());
        return;
    }
    const auto finish = [picture, isFile = !order.path.isEmpty()](const std::stop_token& stop) {
        picture->paintTheRest();
        if (isFile)
            picture->write(stop);
        return picture;
    };
    job.restart(finish, [order, options](const PicturePtr& painted) {
        order.done(*painted, options);
        painted->freeInBackground();
    });
}

void ExportDialog::updatePreview()
{
    makePicture(m_previewing,
                {.room = m_preview->contentsRect().size() - QSize(12, 12),
                 .done = std::bind_front(&ExportDialog::showPreview, this)});
}

void ExportDialog::showPreview(const ChartPicture& picture, const ChartOptions& options)
{
    const Chart& chart = picture.chart();
    const QSize size = pictureSize(chart, options);
    m_form->showNaturalSize(size);
    if (!m_title->isModified() && m_title->text() != chart.heading()) {
        m_title->setText(chart.heading());
        m_title->setCursorPosition(0);
    }
    QImage image = picture.image();
    image.setDevicePixelRatio(devicePixelRatioF());
    m_preview->setPixmap(QPixmap::fromImage(std::move(image)));
    m_save->setEnabled(true);

    // What is too large for a bitmap can still be saved as vectors.
    try {
        const QSize pixels = bitmapSize(chart, options);
        const bool isShrunk = pixels.width() < qRound(size.width() * options.scale);
        showNote(*m_status,
                 u"As a bitmap: %1×%2 pixels%3"_s.arg(formatCount(pixels.width()), formatCount(pixels.height()),
                                                      isShrunk ? u", scaled down to fit"_s : QString()),
                 false);
        m_copy->setEnabled(true);
    } catch (const Error& error) {
        showNote(*m_status, error.message(), true);
        m_copy->setEnabled(false);
    }
}

void ExportDialog::showNothing(const QString& reason)
{
    m_preview->setText(u"Nothing to show"_s);
    m_save->setEnabled(false);
    m_copy->setEnabled(false);
    showNote(*m_status, reason, true);
}

void ExportDialog::askForPath()
{
    static constexpr auto FolderKey = "export/folder";
    auto* files = new QFileDialog(this, u"Save the Chart"_s, QSettings().value(FolderKey).toString());
    files->setAttribute(Qt::WA_DeleteOnClose);
    files->setAcceptMode(QFileDialog::AcceptSave);
    files->setNameFilters({u"PNG bitmap (*.png)"_s, u"SVG vectors (*.svg)"_s, u"PDF vectors (*.pdf)"_s});
    const auto useSuffixOf = [files](const QString& filter) { files->setDefaultSuffix(filter.left(3).toLower()); };
    connect(files, &QFileDialog::filterSelected, this, useSuffixOf);
    files->selectNameFilter(files->nameFilters().at(m_copy->isEnabled() ? 0 : 1));
    useSuffixOf(files->selectedNameFilter());
    files->selectFile(offer().name);
    connect(files, &QFileDialog::accepted, this, [this, files] {
        storeSetting(FolderKey, files->directory().path());
        saveAs(files->selectedFiles().constFirst());
    });
    files->open();
}

void ExportDialog::saveAs(const QString& path)
{
    finishWith(u"Saved "_s + path, path);
}

void ExportDialog::copy()
{
    finishWith(u"Copied the chart"_s, {});
}

// Without a path, the picture goes to the clipboard.
void ExportDialog::finishWith(const QString& notice, const QString& path)
{
    m_previewDelay.stop();
    m_previewing.cancel();
    showNote(*m_status, u"Making the picture…"_s, false);
    const auto done = [this, notice, path](const ChartPicture& picture, const ChartOptions&) {
        if (path.isEmpty())
            QGuiApplication::clipboard()->setImage(picture.image());
        emit exported(notice);
        accept();
    };
    makePicture(m_finishing, {.path = path, .done = done});
}

} // namespace nnscope
