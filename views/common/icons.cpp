// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/common/icons.h"

#include "views/common/theme.h"

#include <QFile>
#include <QIconEngine>
#include <QPainter>
#include <QSvgRenderer>

namespace nnscope {
namespace {

/// Draws anew each time, so that an icon follows the theme and is sharp at any scale.
class ThemedIconEngine : public QIconEngine {
public:
    explicit ThemedIconEngine(QByteArray svg)
        : m_svg(std::move(svg))
    {
    }

    QIconEngine* clone() const override { return new ThemedIconEngine(m_svg); }

    void paint(QPainter* painter, const QRect& area, QIcon::Mode mode, QIcon::State) override
    {
        const Theme& theme = Theme::current();
        const QColor color = mode == QIcon::Disabled ? Theme::blend(theme.text, theme.panel, 0.6) : theme.text;
        QSvgRenderer(QByteArray(m_svg).replace("currentColor", color.name().toLatin1())).render(painter, area);
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override
    {
        QPixmap picture(size);
        picture.fill(Qt::transparent);
        QPainter painter(&picture);
        paint(&painter, picture.rect(), mode, state);
        return picture;
    }

private:
    QByteArray m_svg;
};

} // namespace

QIcon icon(const char* name)
{
    return iconFromSvg(QStringLiteral(":/icons/%1.svg").arg(QLatin1StringView(name)));
}

QIcon iconFromSvg(const QString& path)
{
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        qWarning("There is no icon %s.", qPrintable(path));
    return QIcon(new ThemedIconEngine(file.readAll()));
}

} // namespace nnscope
